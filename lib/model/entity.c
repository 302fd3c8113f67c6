/* An entity's keys are an array of pairs in the map's arena, in the order of the file. A change
 * copies the array and marks the pair as changed, so that a writer can still copy the source text
 * of all the other pairs. */
#include "model/entity.h"

#include "model/trivia.h"

static mapconv_pair *last_pair(const mapconv_entity *entity, const char *key)
{
    slice wanted = text_of(key);
    for (size_t i = entity->pair_count; i--;)
        if (text_equal(entity->pairs[i].key, wanted))
            return &entity->pairs[i];
    return NULL;
}

slice mapconv_value(const mapconv_entity *entity, const char *key)
{
    const mapconv_pair *pair = entity && key ? last_pair(entity, key) : NULL;
    return pair ? pair->value : (slice){0};
}

size_t entity_numbers(const mapconv_entity *entity, const char *key, double *values, size_t most)
{
    return numbers_parse(mapconv_value(entity, key), values, most);
}

double entity_number(const mapconv_entity *entity, const char *key, double otherwise)
{
    entity_numbers(entity, key, &otherwise, 1);
    return otherwise;
}

bool entity_origin(const mapconv_entity *entity, vec3 *origin)
{
    double xyz[3] = {0};
    size_t count = entity_numbers(entity, "origin", xyz, 3);
    *origin = (vec3){xyz[0], xyz[1], xyz[2]};
    return count > 0;
}

angles entity_angles(const mapconv_entity *entity)
{
    enum {
        UP = -1,
        DOWN = -2
    };
    double v[3] = {0};
    if (entity_numbers(entity, "angles", v, 3) || entity_numbers(entity, "mangle", v, 3))
        return (angles){v[0], v[1], v[2]};
    double yaw = entity_number(entity, "angle", 0);
    if (yaw == UP || yaw == DOWN)
        return (angles){.pitch = yaw == UP ? -90 : 90};
    return (angles){.yaw = yaw};
}

mapconv_entity *first_of_class(const mapconv_map *map, const char *class)
{
    for (size_t i = 0; i < map->entity_count; i++)
        if (entity_is(&map->entities[i], class))
            return &map->entities[i];
    return NULL;
}

bool same_pairs(const mapconv_entity *a, const mapconv_entity *b)
{
    if (a->pair_count != b->pair_count)
        return false;
    for (size_t i = 0; a->pairs != b->pairs && i < a->pair_count; i++)
        if (!text_equal(a->pairs[i].key, b->pairs[i].key) ||
            !text_equal(a->pairs[i].value, b->pairs[i].value))
            return false;
    return true;
}

static bool copy_pairs(mapconv_map *map, mapconv_entity *entity, size_t spare)
{
    mapconv_pair *pairs = arena_take(map_arena(map), entity->pair_count + spare, sizeof *pairs);
    if (!pairs)
        return false;
    for (size_t i = 0; i < entity->pair_count; i++)
        pairs[i] = entity->pairs[i];
    entity->pairs = pairs;
    return true;
}

static bool insert_pair(mapconv_map *map, mapconv_entity *entity, size_t at, slice key, slice value)
{
    mapconv_pair pair = {.key = arena_text(map_arena(map), key),
                         .value = arena_text(map_arena(map), value)};
    if (!pair.key.bytes || !pair.value.bytes)
        return false;
    pair.brushes_before = at ? entity->pairs[at - 1].brushes_before : 0;
    memmove(&entity->pairs[at + 1], &entity->pairs[at], (entity->pair_count++ - at) * sizeof pair);
    entity->pairs[at] = pair;
    return true;
}

static bool change_value(mapconv_map *map, mapconv_pair *pair, slice value)
{
    slice kept = arena_text(map_arena(map), value);
    if (!kept.bytes)
        return false;
    pair->value = kept;
    pair->source.changed |= CHANGED_ALL;
    return true;
}

bool entity_insert(mapconv_map *map, mapconv_entity *entity, size_t at, slice key, slice value)
{
    return copy_pairs(map, entity, 1) && insert_pair(map, entity, at, key, value);
}

bool entity_set(mapconv_map *map, mapconv_entity *entity, const char *key, slice value)
{
    if (!entity_has(entity, key))
        return entity_insert(map, entity, entity->pair_count, text_of(key), value);
    return text_equal(mapconv_value(entity, key), value) ||
           (copy_pairs(map, entity, 0) && change_value(map, last_pair(entity, key), value));
}

bool entity_set_in_place(mapconv_map *map, mapconv_entity *entity, const char *key, slice value)
{
    mapconv_pair *pair = last_pair(entity, key);
    if (pair)
        return text_equal(pair->value, value) || change_value(map, pair, value);
    mapconv_pair *pairs = map_make_room(map, entity->pairs, entity->pair_count, sizeof *pairs);
    if (pairs)
        entity->pairs = pairs;
    return pairs && insert_pair(map, entity, entity->pair_count, text_of(key), value);
}

bool entity_set_numbers(mapconv_map *map, mapconv_entity *entity, const char *key,
                        const double *values, size_t count)
{
    const double precision = 1e-9;
    output text = {0};
    for (size_t i = 0; i < count; i++) {
        put(&text, i ? " " : "");
        put_number(&text, number_tidy(values[i], precision));
    }
    bool ok = entity_set(map, entity, key, output_text(&text));
    return output_close(&text) && ok;
}

bool entity_remove_if(mapconv_map *map, mapconv_entity *entity, key_test *picks,
                      const void *context)
{
    size_t kept = 0;
    while (kept < entity->pair_count && !picks(entity->pairs[kept].key, context))
        kept++;
    if (kept < entity->pair_count && !copy_pairs(map, entity, 0))
        return false;
    for (size_t i = kept; i < entity->pair_count; i++) {
        mapconv_source *before = kept ? &entity->pairs[kept - 1].source : &entity->open;
        if (!picks(entity->pairs[i].key, context))
            entity->pairs[kept++] = entity->pairs[i];
        else if (!source_inherit_comments(map, before, &entity->pairs[i].source))
            return false;
    }
    entity->pair_count = kept;
    return true;
}

static bool is_key(slice key, const void *wanted)
{
    return text_is(key, wanted);
}

bool entity_remove(mapconv_map *map, mapconv_entity *entity, const char *key)
{
    return entity_remove_if(map, entity, is_key, key);
}

bool entity_rename(mapconv_map *map, mapconv_entity *entity, const char *key, const char *to)
{
    if (!entity_has(entity, key) || strcmp(key, to) == 0)
        return true;
    slice kept = arena_text(map_arena(map), text_of(to));
    if (!kept.bytes || !entity_remove(map, entity, to) || !copy_pairs(map, entity, 0))
        return false;
    for (mapconv_pair *pair = entity->pairs; pair < END_OF(entity->pairs, entity->pair_count);
         pair++) {
        if (text_is(pair->key, key)) {
            pair->key = kept;
            pair->source.changed |= CHANGED_ALL;
        }
    }
    return true;
}

bool entity_take_pairs(mapconv_map *map, mapconv_entity *entity, const mapconv_pair *pairs,
                       size_t count)
{
    const size_t window = 8;
    mapconv_pair *new = arena_take(map_arena(map), count, sizeof *new);
    if (!new)
        return false;
    for (size_t i = 0; i < count; i++)
        new[i] = (mapconv_pair){pairs[i].key, pairs[i].value};
    for (size_t i = 0, next = 0; i < entity->pair_count; i++) {
        const mapconv_pair *old = &entity->pairs[i];
        size_t at = next;
        while (at < count && at < next + window && !text_equal(new[at].key, old->key))
            at++;
        if (at < count && text_equal(new[at].key, old->key)) {
            new[at].source = old->source;
            new[at].source.changed |= text_equal(new[at].value, old->value) ? 0 : CHANGED_ALL;
            next = at + 1;
        } else if (!source_inherit_comments(map, &entity->open, &old->source)) {
            return false;
        }
    }
    entity->pairs = new;
    entity->pair_count = count;
    return true;
}

void put_as_value(output *out, slice text)
{
    for (size_t i = 0; i < text.length; i++) {
        char c = text.bytes[i];
        put_char(out, (char)(c == '"'                            ? '\''
                             : !c || is_line_end(c)              ? ' '
                             : c == '\\' && i + 1 == text.length ? '/'
                                                                 : c));
    }
}

slice keep_as_value(mapconv_map *map, slice text)
{
    output plain = {0};
    put_as_value(&plain, text);
    text = arena_text(map_arena(map), output_text(&plain));
    return output_close(&plain) ? text : (slice){0};
}

bool entity_create(mapconv_map *map, mapconv_entity *entity, const char *class, mapconv_game game)
{
    *entity = (mapconv_entity){.game = game};
    return entity_set(map, entity, "classname", text_of(class));
}

mapconv_entity *map_add_entity(mapconv_map *map, const char *class, mapconv_game game)
{
    mapconv_entity entity;
    mapconv_entity *entities =
        entity_create(map, &entity, class, game)
            ? map_make_room(map, map->entities, map->entity_count, sizeof entity)
            : NULL;
    if (!entities)
        return NULL;
    map->entities = entities;
    entities[map->entity_count] = entity;
    return &entities[map->entity_count++];
}
