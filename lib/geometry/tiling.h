/* Approximating a patch by flat tiles, as few as its curvature allows. The result depends on
 * nothing but the patch. */
#ifndef GEOMETRY_TILING_H
#define GEOMETRY_TILING_H

#include "geometry/bezier.h"
#include "geometry/slab.h"

enum {
    MOST_TILES = 128 /* for one Bezier piece */
};

/* The distance in units between a patch and its tiles past which the tiles are too rough. Tiling
 * aims at half of it. */
#define TILING_TOLERANCE 2

/* A convex triangle or quad, clockwise from the front. */
typedef struct tile {
    vec3 corners[MOST_SLAB_CORNERS];
    size_t count;
    mapconv_mapping mapping; /* in repeats */
} tile;

/* Zero a tiling to start, and use it for one patch after another. */
typedef struct tiling {
    ARRAY(tile) tiles;
    double error; /* the farthest that the tiles are from the patch, in units */
    ARRAY(struct steps) steps;
} tiling;

/* Replaces the tiles with those of the patch. Stops early once there are more than `most`. */
bool tile_patch(tiling *t, const mapconv_patch *patch, size_t most);

void tiling_free(tiling *t);

#endif
