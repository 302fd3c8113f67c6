/* A level is a tree of objects. Each has a place in its parent, and holds one thing, or is a group
 * of other objects. This puts them into the world, whichever variant they come from. */
#ifndef FORMATS_WMP_OBJECTS_H
#define FORMATS_WMP_OBJECTS_H

#include "formats/gamestudio/path.h"
#include "formats/wmp/rotation.h"
#include "model/groups.h"

enum {
    DEEPEST_OBJECT = DEEPEST_GROUP + 2, /* the root and a thing are objects too */
    PAN_ZERO_DEGREES =
        90, /* what the old variants and a binary file's map entities count pan from */
};

typedef struct object {
    /* As the file has them. */
    vec3 position, radians, scale;
    slice name;
    mapconv_source source;
    const char *notes;
    bool is_old; /* of A4 or 510, which turn the other way */

    /* In the world. */
    vec3 origin;
    matrix frame; /* for what it holds */
    size_t depth;
    struct group *group; /* that takes what it holds */
} object;

typedef struct group {
    size_t entity;        /* among the builder's; 0 for the world */
    size_t blocks_before; /* how many blocks the level had when the group began */
    size_t *count;        /* of all the groups so far */
} group;

/* Works out the rest from its parent's. The root's parent has only its group. */
void place_object(object *o, const object *parent);

vec3 in_world(const object *o, vec3 point);

/* Between these two, what is added through the object goes into a new group. One that is left empty
 * goes again, unless it has notes. The second frees the blocks. */
bool begin_group(builder *b, object *o, group *g);
void end_group(builder *b, const object *o);

/* Moves the vertices that have been added into the world. */
void place_vertices(builder *b, const object *o);
bool add_block(builder *b, const object *o, mapconv_block block, mapconv_brush brush);

/* A start, a light, a sound or a model. */
typedef struct thing {
    record record;
    slice path, attached; /* of a model, by name; or null text */
    bool is_short;        /* it is a model that has only the first eight skills */
} thing;

/* It gets its place and its angles here. */
bool add_thing(builder *b, const object *o, thing *t);

/* An edge that is as long as its nodes are apart. */
bool add_straight_edge(path *p, size_t from, path_edge e);

/* Its nodes are in the world already. */
bool add_placed_path(builder *b, const object *o, path *p);

bool add_region(builder *b, const object *o, slice name, box bounds);

/* Of a thing whose kind is not known. `kind` is safe to print. */
void warn_of_unknown(mapconv_report *report, mapconv_place place, const char *kind);

#endif
