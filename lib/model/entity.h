/* The keys of an entity. */
#ifndef MODEL_ENTITY_H
#define MODEL_ENTITY_H

#include "games/gamestudio.h"
#include "model/map.h"

static inline bool entity_has(const mapconv_entity *entity, const char *key)
{
    return mapconv_value(entity, key).bytes != NULL;
}

static inline slice entity_class(const mapconv_entity *entity)
{
    return mapconv_value(entity, "classname");
}

static inline bool entity_is(const mapconv_entity *entity, const char *class)
{
    return text_like(entity_class(entity), text_of(class));
}

/* Reads up to `most` numbers from the start of a value, and returns how many there were. */
size_t entity_numbers(const mapconv_entity *entity, const char *key, double *values, size_t most);
double entity_number(const mapconv_entity *entity, const char *key, double otherwise);

/* False, with a zero vector, if it has no origin. */
bool entity_origin(const mapconv_entity *entity, vec3 *origin);

/* Degrees: yaw is counter-clockwise from +X, and a positive pitch looks down. */
typedef struct angles {
    double pitch, yaw, roll;
} angles;

angles entity_angles(const mapconv_entity *entity);

/* The first worldspawn, or NULL. */
mapconv_entity *map_world(const mapconv_map *map);

bool same_pairs(const mapconv_entity *a, const mapconv_entity *b);

/* These change a copy of the pairs, so a copy of the entity that was made before keeps its own.
 * They copy the text too, and comments stay. */
bool entity_insert(mapconv_map *map, mapconv_entity *entity, size_t at, slice key, slice value);
bool entity_set(mapconv_map *map, mapconv_entity *entity, const char *key, slice value);
bool entity_set_numbers(mapconv_map *map, mapconv_entity *entity, const char *key,
                        const double *values, size_t count);
bool entity_remove(mapconv_map *map, mapconv_entity *entity, const char *key);

/* Makes `entity` a new one of that class. */
bool entity_create(mapconv_map *map, mapconv_entity *entity, const char *class, mapconv_game game);

/* A word of a $$M as a value, which cannot hold a quote or end in a backslash; and the reverse,
 * where what a $$M word cannot hold becomes an underscore, and nothing becomes "ndef". */
void put_word_as_value(output *out, slice word);
void put_value_as_word(output *out, slice value);
void put_as_word(output *out, slice text);

/* The file that WED takes this world's textures from, as a value: named after its WAD, unless a key
 * says otherwise. */
void put_texture_file(output *out, const mapconv_entity *world);

/* Whether a $$M word would end where this text starts. */
bool splits_wed_word(slice text);

#endif
