/* Planes through whole points, for compilers that cut numbers to integers. */
#ifndef GEOMETRY_WHOLE_H
#define GEOMETRY_WHOLE_H

#include "geometry/polygon.h"

/* How many units a corner may be off its new plane. Compilers take a point this near to be on a
 * plane. */
#define WHOLE_PLANE_TOLERANCE 0.01

/* Replaces the points with whole ones, as near the polygon as possible, and within a million units
 * of the origin. Returns how far the polygon's corners are off the new plane. */
double make_points_whole(vec3 points[3], polygon p);

/* Gives a Standard face's projection with a whole rotation and offsets, which keep its texture
 * nearest its place at the polygon's centre. Returns the worst error, in texels. */
double round_standard(const mapconv_face *face, polygon p, mapconv_projection *whole);

#endif
