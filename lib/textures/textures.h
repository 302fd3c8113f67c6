/* The textures that a map uses. Add the names, then find them all in one search. */
#ifndef TEXTURES_TEXTURES_H
#define TEXTURES_TEXTURES_H

#include "base/hash.h"
#include "games/game.h"
#include "textures/picture.h"

enum {
    USUAL_TEXTURE_SIDE = 64, /* texels, where nothing tells */
    MOST_FRAMES = 10,
    MOST_PIXELS_IN_ALL = 1 << 28, /* that a search keeps */
};

/* A texture's frames, and then those of its switched state. A still one has one. */
typedef struct animation {
    const bitmap *frames;
    size_t count, switched_count;
    size_t own; /* the one that has the texture's name */
} animation;

typedef struct texture {
    slice name;          /* as it was first written */
    slice key;           /* the same in lower case */
    mapconv_place place; /* of its first use */
    bool found;
    unsigned width, height; /* if it is not found, the size that the options give, or the usual */
    slice image;            /* a PNG or a JPEG; empty if there is none, or it was not asked for */
    bool is_jpeg, has_holes;
    bool is_translucent; /* an image that has pixels which are partly clear */
    file_meaning file_meaning;
    animation
        pictures; /* if pixels were asked for, and it has a palette; they need not have its size */
    bool is_layered_sky; /* its left half is clear where it has holes */

    bool is_optional; /* it is taken from the files that are read, but no more are read for it */
    slice aliases[2]; /* names to try if its own is not found */

    /* During a search. */
    slice behind_link; /* a link on the way to it that was not followed */
    const struct shader *shader;
    slice next_frame;
    unsigned frames_before; /* on the way from a texture that is wanted */
} texture;

/* A port's files are a last resort for pixels. Those that this run may replace are none. */
typedef struct earlier_ports {
    bool are_taken, were_met;
    uint32_t own_mark;
    const char *own_ending;
} earlier_ports;

/* Zero it to start. */
typedef struct texture_set {
    ARRAY(texture) list;    /* in the order of first use */
    table numbers;          /* in the list, from 1, by key */
    table inputs;           /* the files that were read; see file_set_has */
    const game_rules *game; /* whose textures they are, if not the map's own */
    earlier_ports ports;
    const char *wad_palette, *wal_palette; /* that the latest search has used, or NULL */
    size_t pixel_count;
    arena images;
    output scratch;
} texture_set;

/* The texture of that name in any letter case, which is added if need be; NULL when memory has run
 * out. It moves when another is added. The name must outlast the set. */
texture *textures_add(texture_set *set, slice name, mapconv_place place);

/* The same, but NULL if it was never added. The search for a name that was takes no memory. */
const texture *textures_get(texture_set *set, slice name);

typedef enum texture_need {
    NEED_MEANINGS,
    NEED_SIZES,
    NEED_IMAGES,
    NEED_PIXELS,
} texture_need;

/* Searches the WADs that worldspawn names, the options' paths and the map's folder, in that order.
 * A path in the options that cannot be used is an error; any other bad file is a warning. It is
 * also an error if the map is being saved over a file that is read. What an earlier search has
 * found stays. */
bool textures_find(texture_set *set, const mapconv_map *map, const mapconv_options *options,
                   texture_need need, mapconv_report *report);

/* Without the extension of an image, if it has one. */
slice without_image_ending(slice name);

/* Whether it was not found, and is not an editor's word for no texture. */
bool texture_is_missing(const texture *t);

/* The names of those that `picks`, for a message, with a NUL. Returns the first of them, or NULL.
 */
const texture *put_texture_names(output *out, const texture_set *set,
                                 bool (*picks)(const texture *t));

void textures_free(texture_set *set);

#endif
