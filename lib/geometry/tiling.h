/* A patch as flat tiles, as few as its curvature allows. The result depends on nothing but the
 * patch. */
#ifndef GEOMETRY_TILING_H
#define GEOMETRY_TILING_H

#include "geometry/bezier.h"
#include "geometry/slab.h"

enum {
    MOST_TILES = 128 /* of one Bezier piece */
};

/* Units between a patch and its tiles, past which they are too rough. They aim at half of it. */
#define TILING_TOLERANCE 2

/* A convex triangle or quad, clockwise from the front. */
typedef struct tile {
    vec3 corners[MOST_SLAB_CORNERS];
    size_t count;
    mapconv_mapping mapping; /* in repeats */
} tile;

/* Zero it to start, and use it for one patch after another. */
typedef struct tiling {
    ARRAY(tile) tiles;
    double error; /* in units */
    ARRAY(struct steps) steps;
} tiling;

/* It stops early once it has more than `most` tiles. */
bool tile_patch(tiling *t, const mapconv_patch *patch, size_t most);

void tiling_free(tiling *t);

#endif
