/* Pictures of another size. Each result's pixels are from malloc, and are NULL when memory has run
 * out. */
#ifndef TEXTURES_WRITE_RESIZE_H
#define TEXTURES_WRITE_RESIZE_H

#include "textures/picture.h"

typedef struct dimensions {
    unsigned side[2];
} dimensions;

/* What an engine accepts. Each limit may be 0 for none. */
typedef struct size_limits {
    unsigned step, least, most_pixels;
} size_limits;

/* A picture is stretched to the first size, and then repeated to fill the second. */
typedef struct resizing {
    dimensions stretched, whole;
} resizing;

resizing resizing_for(dimensions size, size_limits limits);

/* Of the columns from `left` on. A pixel is opaque, or else it is a black hole, and only if it
 * `has_holes`. */
bitmap resized(const bitmap *image, size_t left, resizing how, bool has_holes);

/* Each side is halved `level` times. */
bitmap mip_level(const bitmap *image, unsigned level);

#endif
