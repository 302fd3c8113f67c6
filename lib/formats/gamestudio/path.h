/* A path, as one entity for each node, linked by name. */
#ifndef FORMATS_GAMESTUDIO_PATH_H
#define FORMATS_GAMESTUDIO_PATH_H

#include "formats/gamestudio/builder.h"

typedef struct path_node {
    mapconv_entity entity; /* with its place in the file and its notes */
    vec3 origin;
    double skills[NODE_SKILLS];
    size_t first_edge, last_edge, edge_count; /* zero these */
} path_node;

typedef struct path_edge {
    size_t to; /* from 1 */
    double numbers[EDGE_NUMBERS];
    size_t next; /* of the same node */
} path_edge;

/* Give it its word, and zero the rest. Add all the nodes before any edge. */
typedef struct path {
    slice word; /* its name in the file */
    ARRAY(path_node) nodes;
    ARRAY(path_edge) edges;
    size_t latest_from;
    bool is_unsorted; /* its edges are not in the order of their nodes */
    slice name;       /* the word as a value, made unique */
    bool is_renamed;  /* for that */
} path;

/* Nodes count from 1. */
static inline bool has_room_for_edge(const path *p, size_t from)
{
    return p->nodes.items[from - 1].edge_count < MOST_NODE_EDGES;
}

bool add_edge(path *p, size_t from, path_edge e);

/* Adds an entity for each node. One that has none only gets its pairs. */
bool add_path(builder *b, path *p);

void path_close(path *p);

#endif
