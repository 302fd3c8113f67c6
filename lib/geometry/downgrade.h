/* From axes to Standard, which can only show a texture whose rows and columns, seen along the
 * dropped axis, are at right angles. */
#ifndef GEOMETRY_DOWNGRADE_H
#define GEOMETRY_DOWNGRADE_H

#include "geometry/polygon.h"
#include "geometry/projection.h"

/* Stands for the endless scale of a texture that does not change along a face. */
#define COLLAPSED_SCALE 1e6

/* Finds plain numbers that are right on the whole plane, if there are any. This needs no polygon.
 * What was upgraded gets its own numbers back. */
bool downgrade_exactly(const mapconv_face *face, mapconv_projection *standard);

/* The other way, which is always exact: to Valve 220, or to vectors. Axes that Standard could hold
 * get the rotation and scale that an editor would show. */
draft with_axes(const mapconv_face *face, mapconv_form form);

/* Finds the plainest numbers that fit best on the polygon. Returns the worst error, in texels. */
double downgrade_best_fit(const mapconv_face *face, polygon p, mapconv_projection *standard);

#endif
