/* What RMF and JMF share: faces that are given by their corners, entities with fields beside their
 * keys, and paths. */
#ifndef FORMATS_HAMMER_BINARY_H
#define FORMATS_HAMMER_BINARY_H

#include "formats/binary.h"
#include "formats/hammer/document.h"
#include "formats/hammer/formats.h"
#include "geometry/polygon.h"

/* A key as the file has it. */
typedef struct stored_key {
    slice key, value;
} stored_key;

typedef struct path_node {
    vec3 origin;
    slice name;            /* empty if the node has no name */
    size_t first_key, end; /* the node's range of the reader's `keys` */
} path_node;

typedef struct hammer_reader {
    document document;
    binary_file file;
    point_list corners;     /* the current solid's corners, face after face, clockwise */
    size_t face_start;      /* the index in `corners` where the current face starts */
    double worst_bend;      /* how many units the current solid's corners are off its planes */
    ARRAY(stored_key) keys; /* the keys of the current entity or path */
    ARRAY(path_node) nodes;
} hammer_reader;

/* Returns the cursor over the whole file. */
cursor hammer_begin(hammer_reader *r, mapconv_map *map, mapconv_report *report);

/* If `ok`, gives the map its entities and the game that they show. Frees the reader in any case. */
bool hammer_finish(hammer_reader *r, bool ok);

/* Adds the face whose corners have been added. A Standard projection becomes Valve 220. */
bool add_cornered_face(hammer_reader *r, slice texture, owned_projection projection);
bool end_cornered_solid(hammer_reader *r, membership m, bool is_of_world);

/* take_keys takes a count and that many keys into `keys`. RMF and JMF each have their own way to
 * store a string. */
typedef slice string_taker(cursor *c, const char *what);
bool take_keys(hammer_reader *r, cursor *c, string_taker *take_string);

/* Gives the document an entity's fields as keys, and then the keys that have been taken. `origin`
 * is NULL for the world and for an entity with solids. */
bool add_entity_keys(hammer_reader *r, slice class, uint32_t flags, const vec3 *origin);

typedef enum path_direction {
    PATH_ONE_WAY,
    PATH_CIRCULAR,
    PATH_THERE_AND_BACK,
} path_direction;

/* Makes an entity for each stop of a path, from the nodes that have been added. */
bool end_path(hammer_reader *r, slice name, slice class, uint32_t direction);

#endif
