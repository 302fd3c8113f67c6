/* The worldspawn key that names a map's original. Editors keep it when they drop the notes. */
#ifndef MODEL_ORIGINAL_H
#define MODEL_ORIGINAL_H

#include "model/entity.h"

#define KEY_ORIGINAL "_mapconv"

/* "quake from quake2 1a2b3c4d of door.map" */
typedef struct original_key {
    slice format, home;       /* as in the first note; empty if there is no such key */
    uint32_t check;           /* of the original's text */
    unsigned texture_size[2]; /* that was assumed for brush primitives, or zeros */
    uint32_t texture_check;   /* of what was done to its textures, or 0 */
    bool translates_entities; /* its entities were translated by the tables */
    bool is_whole;            /* its plane points were made so */
    bool has_slabs;           /* its patches became thin brushes */
    uint32_t rules_check;     /* of the user's rules, or 0 */
    double resize;            /* the factor that it was multiplied by, or 0 */
    slice name;               /* of its file, still escaped; empty if it had none */
    const char *path;         /* once it has been found */
} original_key;

original_key original_key_of(const mapconv_map *map);

static inline uint32_t check_of_original(const mapconv_map *map)
{
    return (uint32_t)hash_text(0, map->source);
}

/* Whether the map has the key, but not the notes that lead to the home that it names. */
bool has_lost_notes(const mapconv_map *map);

/* Gives the key the name and the check of the file that the map was read from. */
bool name_as_original(mapconv_map *keeper, const mapconv_map *map, original_key *key);

/* These do nothing to a map that has no worldspawn. */
bool set_original_key(mapconv_map *map, const original_key *key);
bool remove_original_key(mapconv_map *map);

#endif
