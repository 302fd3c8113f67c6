/* Cutting a polyhedron by very many planes. polyhedron_cut copies the whole solid each time,
 * whereas a cut of a half-edge mesh touches only what it takes off. */
#ifndef GEOMETRY_HALF_EDGE_H
#define GEOMETRY_HALF_EDGE_H

#include "geometry/polyhedron.h"

/* Zero a mesh to start, and use it for one solid after another. */
typedef struct half_edge_mesh {
    ARRAY(struct linked_vertex) vertices;
    ARRAY(struct half_edge) edges;
    ARRAY(struct linked_facet) facets;
    ARRAY(uint32_t) front;       /* the vertices that the current cut takes off */
    ARRAY(struct rim_edge) rim;  /* the edges of that cut's new facet */
    ARRAY(struct edge_key) keys; /* for finding twins */
    cut by;
    uint32_t stamp; /* the number of the current cut */
    uint32_t hint;  /* a vertex of the latest cut, where the next search starts */
} half_edge_mesh;

/* half_edge_load fills the mesh from a solid, and half_edge_store writes it back. In between, the
 * solid is only scratch space for half_edge_cut. */
bool half_edge_load(half_edge_mesh *h, const polyhedron *solid);
bool half_edge_store(half_edge_mesh *h, polyhedron *solid);

cut_result half_edge_cut(half_edge_mesh *h, cut_scratch *scratch, polyhedron *solid, cut by);

void half_edge_free(half_edge_mesh *h);

#endif
