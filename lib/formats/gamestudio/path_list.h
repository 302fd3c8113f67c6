/* The paths of a map that is to be written, gathered from the entities of their nodes. */
#ifndef FORMATS_GAMESTUDIO_PATH_LIST_H
#define FORMATS_GAMESTUDIO_PATH_LIST_H

#include "base/hash.h"
#include "formats/gamestudio/records.h"

typedef struct listed_node {
    const mapconv_entity *entity;
    size_t path; /* the node's path, numbered from 1 in the order of the map */
    double number;
} listed_node;

/* Zero a list to start. */
typedef struct path_list {
    table numbers;            /* each path's number, by its name */
    ARRAY(listed_node) nodes; /* all nodes in order, path by path */
    ARRAY(struct listed_path) paths;
} path_list;

bool list_paths(path_list *list, const mapconv_map *map);
void path_list_free(path_list *list);

/* Whether the entity is a node, or a path that has no nodes. */
bool is_path_part(const mapconv_entity *entity);

/* The number of the path that the entity's key names, or 0. */
size_t path_number_of(const path_list *list, const mapconv_entity *entity);

/* Whether a part of a path is that path's first entity, in whose place the path is written. */
bool starts_path(const path_list *list, const mapconv_entity *part);

/* The name that the path has in the file, as a key's value. */
slice path_name_of(const mapconv_entity *part);

typedef struct linked_edge {
    double order;
    size_t place;                     /* the order in which the edge was found, to settle ties */
    double numbers[2 + EDGE_NUMBERS]; /* the two nodes, counted from 1, and then the rest */
} linked_edge;

typedef struct linked_path {
    const listed_node *nodes; /* with no nodes, this has the entity of the empty path */
    size_t node_count;
    ARRAY(linked_edge) edges;
} linked_path;

/* Finds the nodes and edges of the path that the entity is part of. Free the edges afterwards. */
bool link_path(const path_list *list, const mapconv_entity *part, linked_path *p);

/* Nodes count from 1. */
vec3 node_origin(const linked_path *p, size_t number);

#endif
