/* A thin brush behind a flat polygon, for a surface that a format of solids has no other way to
 * show. */
#ifndef GEOMETRY_SLAB_H
#define GEOMETRY_SLAB_H

#include "geometry/polygon.h"

enum {
    MOST_SLAB_CORNERS = 4,
    MOST_SLAB_FACES = MOST_SLAB_CORNERS + 2
};

/* The plane points of its faces: the polygon's, the back's, and one for each edge. It reaches
 * `depth` units against `up`, so that slabs with the same `up` meet side to side. Where the polygon
 * is too steep for that, it reaches straight back. Returns their count; 0 if it has no area. */
size_t slab_points(polygon front, vec3 up, double depth, vec3 points[MOST_SLAB_FACES][3]);

/* The one mapping in a triangle's plane that gives each of its corners that texel. */
mapconv_mapping mapping_through(const vec3 triangle[3], const mapconv_texel texels[3]);

#endif
