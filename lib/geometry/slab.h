/* A thin brush behind a triangle, for a surface that a format of solids has no other way to show.
 */
#ifndef GEOMETRY_SLAB_H
#define GEOMETRY_SLAB_H

#include "geometry/projection.h"

enum {
    SLAB_FACES = 5
};

/* The plane points of its faces; the first is the triangle, which is clockwise from the front. It
 * reaches `depth` units against `up`, so that slabs with the same `up` meet side to side. Where the
 * triangle is too steep for that, it reaches straight back. False if the triangle has no area. */
bool slab_points(const vec3 triangle[3], vec3 up, double depth, vec3 points[SLAB_FACES][3]);

/* The one mapping in a triangle's plane that gives each of its corners that texel. */
mapconv_mapping mapping_through(const vec3 triangle[3], const mapconv_texel texels[3]);

#endif
