/* A BSP tree of a set of hulls. Planes cut space into convex cells until no face of any hull passes
 * through a cell, so each cell is all solid or all open. */
#ifndef GEOMETRY_PARTITION_H
#define GEOMETRY_PARTITION_H

#include "geometry/hulls.h"

/* A plane with two children, or else a leaf, which is a cell. */
typedef struct bsp_node {
    plane plane;
    uint32_t parent;
    uint32_t front; /* the front child, which the back child follows; 0 for a cell */
} bsp_node;

/* Zero a partition to start. */
typedef struct partition {
    ARRAY(bsp_node) nodes; /* the first is the root */
    bool is_too_complex;   /* the tree is unfinished, since the faces cross too often */
} partition;

bool partition_build(partition *p, const hulls *h);

uint32_t partition_cell(const partition *p, vec3 point);

#endif
