/* A set of convex solids, called hulls, which may overlap; and tests of points, rays and polygons
 * against their union. */
#ifndef GEOMETRY_HULLS_H
#define GEOMETRY_HULLS_H

#include "base/hash.h"
#include "geometry/box_tree.h"
#include "geometry/polygon.h"

/* A point within this many units of a face is on it, as compilers take it. Mirrored brushes miss
 * each other by less. */
#define ON_HULL 0.01

typedef struct hull_face {
    plane plane;
    size_t first, count; /* a range of the set's `corners` */
} hull_face;

/* Zero the set to start. For each hull, add its faces and call hulls_end_one. Call hulls_build_tree
 * before any test. */
typedef struct hulls {
    ARRAY(hull_face) faces;
    point_list corners;
    ARRAY(size_t) ends; /* hull i has the faces from ends[i - 1] up to ends[i] */
    ARRAY(box_node) tree;
    table shapes; /* hashes of the hulls' corners, so that a duplicate is dropped */

    point_list fragments; /* corners of the polygon's parts that hulls_cover has yet to cover */
    ARRAY(size_t) starts; /* each fragment's first corner */
} hulls;

bool hulls_add_face(hulls *h, polygon p, plane in);
bool hulls_end_one(hulls *h);
void hulls_build_tree(hulls *h);

static inline box hulls_bounds(const hulls *h)
{
    return h->tree.count ? h->tree.items[h->tree.count / 2].around : EMPTY_BOX;
}

/* Whether the point is in a hull, or within `margin` of each face of one. */
bool hulls_contain(const hulls *h, vec3 point, double margin);

/* The distance along an axis to the nearest hull, or infinity. `direction` is 1 or -1. */
double hulls_distance(const hulls *h, vec3 from, int axis, double direction);

/* Sets `is_covered` to whether all of a convex polygon with that normal is inside the hulls, or
 * faces right against them. A hull does not cover a polygon that lies on it and faces outwards.
 * False when memory has run out. */
bool hulls_cover(hulls *h, polygon p, vec3 normal, bool *is_covered);

/* Frees the set, and leaves it empty and usable. */
void hulls_free(hulls *h);

#endif
