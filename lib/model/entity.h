/* Reading and changing the keys of an entity. Where a key repeats, its last value counts. */
#ifndef MODEL_ENTITY_H
#define MODEL_ENTITY_H

#include "model/map.h"

#define PLAYER_START "info_player_start"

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

/* False, with a zero vector, if the entity has no origin. */
bool entity_origin(const mapconv_entity *entity, vec3 *origin);

/* The key's three numbers, with 0 for any that it lacks. */
static inline vec3 entity_vector(const mapconv_entity *entity, const char *key)
{
    double xyz[3] = {0};
    entity_numbers(entity, key, xyz, 3);
    return (vec3){xyz[0], xyz[1], xyz[2]};
}

static inline vec3 origin_of(const mapconv_entity *entity)
{
    return entity_vector(entity, "origin");
}

/* Angles in degrees. Yaw is counter-clockwise from +X, and a positive pitch looks down. */
typedef struct angles {
    double pitch, yaw, roll;
} angles;

angles entity_angles(const mapconv_entity *entity);

/* NULL if the map has no entity of that class. */
mapconv_entity *first_of_class(const mapconv_map *map, const char *class);

static inline mapconv_entity *map_world(const mapconv_map *map)
{
    return first_of_class(map, "worldspawn");
}

bool same_pairs(const mapconv_entity *a, const mapconv_entity *b);

/* The setters below change a new copy of the pairs, so an earlier copy of the entity keeps its old
 * keys. They copy the text that they are given, and keep the entity's comments. */
bool entity_insert(mapconv_map *map, mapconv_entity *entity, size_t at, slice key, slice value);
bool entity_set(mapconv_map *map, mapconv_entity *entity, const char *key, slice value);
bool entity_set_numbers(mapconv_map *map, mapconv_entity *entity, const char *key,
                        const double *values, size_t count);
bool entity_remove(mapconv_map *map, mapconv_entity *entity, const char *key);

/* Renames a key. The key keeps its place, and replaces any key that has the new name. */
bool entity_rename(mapconv_map *map, mapconv_entity *entity, const char *key, const char *to);

typedef bool key_test(slice key, const void *context);
bool entity_remove_if(mapconv_map *map, mapconv_entity *entity, key_test *picks,
                      const void *context);

static inline bool entity_set_point(mapconv_map *map, mapconv_entity *entity, const char *key,
                                    vec3 point)
{
    return entity_set_numbers(map, entity, key, (double[]){point.x, point.y, point.z}, 3);
}

static inline bool entity_set_number(mapconv_map *map, mapconv_entity *entity, const char *key,
                                     double value)
{
    return entity_set_numbers(map, entity, key, &value, 1);
}

/* Like entity_set, but changes the pairs in place, so that many edits take no more memory than
 * their text. */
bool entity_set_in_place(mapconv_map *map, mapconv_entity *entity, const char *key, slice value);

/* Replaces the entity's keys and values by `pairs`, whose text must last. A key that is still there
 * keeps its layout and comments. The comments of the other keys move to the entity's opening
 * brace. */
bool entity_take_pairs(mapconv_map *map, mapconv_entity *entity, const mapconv_pair *pairs,
                       size_t count);

/* Writes any bytes as a value that every .map can hold: a quote becomes an apostrophe, a line end a
 * blank, and a final backslash a slash. */
void put_as_value(output *out, slice text);

/* What put_as_value writes, kept in the map; null text when memory has run out. */
slice keep_as_value(mapconv_map *map, slice text);

/* Makes `entity` a new entity of that class, without adding it to the map. */
bool entity_create(mapconv_map *map, mapconv_entity *entity, const char *class, mapconv_game game);

/* Adds a new entity of that class at the end of the map, whose array of entities may move. NULL
 * when memory has run out. */
mapconv_entity *map_add_entity(mapconv_map *map, const char *class, mapconv_game game);

#endif
