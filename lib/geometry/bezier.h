/* Points on a Quake III patch. */
#ifndef GEOMETRY_BEZIER_H
#define GEOMETRY_BEZIER_H

#include "geometry/vector.h"

enum {
    CONTROL_NUMBERS = 5 /* numbers in each control point: x y z s t */
};

typedef struct surface_point {
    vec3 position, normal;
    mapconv_texel texel;
} surface_point;

/* The three by three control points that start at this column and row. */
typedef struct bezier {
    const mapconv_patch *patch;
    size_t column, row;
} bezier;

/* A point of the piece. `u` runs from 0 to 1 across the columns, and `v` across the rows. As in the
 * game, the normal is the direction of u crossed with that of v. */
surface_point bezier_at(const bezier *piece, double u, double v);

/* Control point number `index`, which has no normal. */
surface_point control_point(const mapconv_patch *patch, size_t index);

#endif
