/* Writing a PNG. */
#ifndef TEXTURES_PNG_H
#define TEXTURES_PNG_H

#include "base/output.h"

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

typedef struct rgba {
    uint8_t red, green, blue, alpha;
} rgba;

typedef struct bitmap {
    size_t width, height;
    rgba *pixels; /* top row first; from malloc */
} bitmap;

void put_png(output *out, const bitmap *image);

#endif
