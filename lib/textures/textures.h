/* The textures that a map uses. Add the names, then find them all in one search. */
#ifndef TEXTURES_TEXTURES_H
#define TEXTURES_TEXTURES_H

#include "base/hash.h"
#include "model/map.h"

enum {
    USUAL_TEXTURE_SIDE = 64 /* texels, where nothing tells */
};

typedef struct texture {
    slice name;          /* as it was first written */
    slice key;           /* the same in lower case */
    mapconv_place place; /* of its first use */
    bool found;
    unsigned width, height; /* if it is not found, the size that the options give, or the usual */
    slice image;            /* a PNG or a JPEG; empty if there is none, or it was not asked for */
    bool is_jpeg, has_holes;
    slice behind_link; /* during a search: a link on the way to it that was not followed */
} texture;

/* Zero it to start. */
typedef struct texture_set {
    ARRAY(texture) list; /* in the order of first use */
    table numbers;       /* in the list, from 1, by key */
    table inputs;        /* the files that were read; see file_set_has */
    arena images;
    output scratch;
} texture_set;

/* The texture of that name in any letter case, which is added if need be; NULL when memory has run
 * out. It moves when another is added. The name must outlast the set. */
texture *textures_add(texture_set *set, slice name, mapconv_place place);

/* The same, but NULL if it was never added. The search for a name that was takes no memory. */
const texture *textures_get(texture_set *set, slice name);

typedef enum texture_need {
    NEED_SIZES,
    NEED_IMAGES,
} texture_need;

/* Searches the WADs that worldspawn names, the options' paths and the map's folder, in that order.
 * A path in the options that cannot be used is an error; any other bad file is a warning. It is
 * also an error if the map is being saved over a file that is read. What an earlier search has
 * found stays. */
bool textures_find(texture_set *set, const mapconv_map *map, const mapconv_options *options,
                   texture_need need, mapconv_report *report);

/* Whether it was not found, and is not an editor's word for no texture. */
bool texture_is_missing(const texture *t);

/* The names of those that `picks`, for a message, with a NUL. Returns the first of them, or NULL.
 */
const texture *put_texture_names(output *out, const texture_set *set,
                                 bool (*picks)(const texture *t));

void textures_free(texture_set *set);

#endif
