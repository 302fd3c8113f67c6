/* Cutting a polyhedron by very many planes. polyhedron_cut copies the whole solid each time; this
 * links its edges, so that a cut touches only what it takes off. */
#ifndef GEOMETRY_WHITTLE_H
#define GEOMETRY_WHITTLE_H

#include "geometry/polyhedron.h"

/* Zero it to start, and use it for one solid after another. */
typedef struct whittler {
    ARRAY(struct linked_vertex) vertices;
    ARRAY(struct linked_edge) edges;
    ARRAY(struct linked_facet) facets;
    ARRAY(uint32_t) front;       /* the vertices that the cut at hand takes off */
    ARRAY(struct rim_edge) rim;  /* of its new facet */
    ARRAY(struct edge_key) keys; /* for finding twins */
    cut by;
    uint32_t stamp; /* of that cut */
    uint32_t hint;  /* a vertex of the latest */
} whittler;

/* Between these two, the solid is only scratch space. */
bool whittle_begin(whittler *w, const polyhedron *solid);
bool whittle_end(whittler *w, polyhedron *solid);

cut_result whittle(whittler *w, knife *k, polyhedron *solid, cut by);

void whittler_free(whittler *w);

#endif
