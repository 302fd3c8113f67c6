/* The open space that the outside reaches, as a compiler finds it: cell by cell, through the
 * portals between them. */
#ifndef GEOMETRY_FLOOD_H
#define GEOMETRY_FLOOD_H

#include "geometry/partition.h"

/* Zero a flood to start. */
typedef struct flood {
    partition partition;
    ARRAY(struct cell) cells; /* one for each node of the partition */
    ARRAY(struct portal) portals;
} flood;

/* Floods the space around the hulls, whose tree must have been built. Nothing is reached if the
 * partition is too complex. */
bool flood_from_outside(flood *f, const hulls *h);

#define NOT_REACHED SIZE_MAX

/* Through how many portals the outside comes to the point; or NOT_REACHED. */
size_t flood_depth(const flood *f, vec3 point);

/* Replaces the list with a line that leads from a point that is reached to the outside. */
bool flood_way_out(const flood *f, vec3 point, point_list *way);

/* Adds a point inside each solid cell that the outside touches. */
bool flood_outer_walls(const flood *f, point_list *points);

void flood_free(flood *f);

#endif
