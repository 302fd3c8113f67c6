/* A path, as one entity for each node, linked by name. */
#ifndef FORMATS_GAMESTUDIO_PATH_H
#define FORMATS_GAMESTUDIO_PATH_H

#include "formats/gamestudio/builder.h"

typedef struct path_node {
    mapconv_entity entity; /* the node's place in the file, and its notes */
    vec3 origin;
    double skills[NODE_SKILLS];
    /* Add_edge keeps the node's edges here; start with zeros. */
    size_t first_edge, last_edge, edge_count;
} path_node;

typedef struct path_edge {
    size_t to; /* the node that the edge reaches, from 1 */
    double numbers[EDGE_NUMBERS];
    size_t next; /* the index of the next edge that leaves the same node */
} path_edge;

/* Set the path's `word`, and zero the rest. Add all the nodes before any edge. */
typedef struct path {
    slice word; /* the path's name in the file */
    ARRAY(path_node) nodes;
    ARRAY(path_edge) edges;
    size_t latest_from;
    bool is_unsorted; /* the file does not list the edges in the order of their nodes */
    slice name;       /* `word` as a key's value, made unique */
    bool is_renamed;  /* another path has the same `word` */
} path;

/* Nodes count from 1. */
static inline bool has_room_for_edge(const path *p, size_t from)
{
    return p->nodes.items[from - 1].edge_count < MOST_NODE_EDGES;
}

bool add_edge(path *p, size_t from, path_edge e);

/* Adds an entity for each node. A path with no nodes only gets its keys, and the caller adds its
 * entity. */
bool add_path(builder *b, path *p);

void path_close(path *p);

#endif
