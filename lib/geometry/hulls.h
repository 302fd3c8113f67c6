/* Many convex solids, which may overlap, and what they cover together. */
#ifndef GEOMETRY_HULLS_H
#define GEOMETRY_HULLS_H

#include "base/hash.h"
#include "geometry/box_tree.h"
#include "geometry/polygon.h"

/* Units. What is this near a face is on it, as compilers take it. Mirrored brushes miss by less. */
#define ON_HULL 0.01

typedef struct hull_face {
    plane plane;
    size_t first, count; /* of its corners */
} hull_face;

/* Zero it to start. Add each hull's faces and end it; then plant them all, and ask. */
typedef struct hulls {
    ARRAY(hull_face) faces;
    point_list corners;
    ARRAY(size_t) ends; /* hull i has the faces from ends[i - 1] up to ends[i] */
    ARRAY(boxed) tree;
    table shapes; /* by the hash of their corners, so that a copy of one is dropped */

    point_list fragments; /* of a polygon, that are still to be found buried */
    ARRAY(size_t) starts; /* of each of those */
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

/* How far it is along an axis, forwards or backwards, to a hull; or infinity. */
double hulls_distance(const hulls *h, vec3 from, int axis, double direction);

/* Whether all of a convex polygon with that normal is inside the hulls, or faces right against
 * them. One that lies on a hull and faces out of it is not buried by that. */
bool hulls_cover(hulls *h, polygon p, vec3 normal, bool *is_covered);

/* Leaves it as it was at the start. */
void hulls_free(hulls *h);

#endif
