/* Downgrading a projection with axes to Standard, and the reverse. Standard can only show a texture
 * whose rows and columns, seen along the dropped axis, are at right angles. */
#ifndef GEOMETRY_DOWNGRADE_H
#define GEOMETRY_DOWNGRADE_H

#include "geometry/polygon.h"
#include "geometry/projection.h"

/* Stands for the endless scale of a texture that does not change along a face. */
#define COLLAPSED_SCALE 1e6

/* Finds Standard numbers with few decimals that are right on the face's whole plane, if there are
 * any. A face that was upgraded from Standard gets its own numbers back. */
bool downgrade_exactly(const mapconv_face *face, mapconv_projection *standard);

/* The face's projection as Valve 220 or as vectors, which is always exact. Axes that Standard could
 * hold get the rotation and scale that an editor would show. */
owned_projection with_axes(const mapconv_face *face, mapconv_form form);

/* Finds the shortest Standard numbers that fit best on the polygon. Returns the worst error, in
 * texels. */
double downgrade_best_fit(const mapconv_face *face, polygon p, mapconv_projection *standard);

#endif
