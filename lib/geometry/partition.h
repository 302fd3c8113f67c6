/* Space, cut by planes into convex cells until no face of any hull passes through one. So each cell
 * is all solid or all open. */
#ifndef GEOMETRY_PARTITION_H
#define GEOMETRY_PARTITION_H

#include "geometry/hulls.h"

/* A plane that parts two others, or else a cell. */
typedef struct bsp_node {
    plane plane;
    uint32_t parent;
    uint32_t front; /* the one behind is the next; 0 for a cell */
} bsp_node;

/* Zero it to start. */
typedef struct partition {
    ARRAY(bsp_node) nodes; /* the first is all of space */
    bool is_too_complex;   /* it was given up, since the faces cross each other too often */
} partition;

bool partition_build(partition *p, const hulls *h);

uint32_t partition_cell(const partition *p, vec3 point);

#endif
