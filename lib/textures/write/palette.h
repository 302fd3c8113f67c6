/* Making a picture of 256 colours. */
#ifndef TEXTURES_WRITE_PALETTE_H
#define TEXTURES_WRITE_PALETTE_H

#include "textures/picture.h"

enum {
    HOLE_INDEX = 255,
    COLOR_SLABS = 8,
    COLOR_CELLS = COLOR_SLABS * COLOR_SLABS * COLOR_SLABS,
    REMEMBERED_COLORS = 1 << 12,
    COLOR_BINS = 32 * 32 * 32,
};

/* It is large, so it belongs on the heap. */
typedef struct palette {
    uint8_t colors[256][3];
    unsigned count; /* of those, the ones that may be picked */

    /* Along each channel, the squares of each colour's least and greatest distance from a slab. */
    struct slab {
        int least[256], greatest[256];
    } slabs[3][COLOR_SLABS];

    /* For each cell of the colour cube, the colours that could be nearest to a point in it. */
    uint16_t candidate_counts[COLOR_CELLS];
    uint8_t candidates[COLOR_CELLS][256];
    struct {
        uint32_t color; /* and a bit above it; 0 if none */
        uint8_t index;
    } remembered[REMEMBERED_COLORS];

    struct color_bin {
        uint32_t count;
        double sums[3];
    } bins[COLOR_BINS];
} palette;

/* `colors` are PALETTE_BYTES. */
void palette_fix(palette *p, const char *colors, unsigned count);

/* The picture's own colours if there are no more than `most`, or else the best by median cut. */
void palette_choose(palette *p, const bitmap *image, unsigned most);

uint8_t palette_nearest(palette *p, rgba color);

#endif
