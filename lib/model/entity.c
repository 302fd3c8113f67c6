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
    const mapconv_pair *pair = last_pair(entity, key);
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

mapconv_entity *map_world(const mapconv_map *map)
{
    for (size_t i = 0; i < map->entity_count; i++)
        if (entity_is(&map->entities[i], "worldspawn"))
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

bool entity_insert(mapconv_map *map, mapconv_entity *entity, size_t at, slice key, slice value)
{
    mapconv_pair pair = {.key = arena_text(map_arena(map), key),
                         .value = arena_text(map_arena(map), value)};
    if (!pair.key.bytes || !pair.value.bytes || !copy_pairs(map, entity, 1))
        return false;
    pair.brushes_before = at ? entity->pairs[at - 1].brushes_before : 0;
    memmove(&entity->pairs[at + 1], &entity->pairs[at], (entity->pair_count++ - at) * sizeof pair);
    entity->pairs[at] = pair;
    return true;
}

bool entity_set(mapconv_map *map, mapconv_entity *entity, const char *key, slice value)
{
    if (!entity_has(entity, key))
        return entity_insert(map, entity, entity->pair_count, text_of(key), value);
    if (text_equal(mapconv_value(entity, key), value))
        return true;
    if (!copy_pairs(map, entity, 0))
        return false;
    mapconv_pair *pair = last_pair(entity, key);
    pair->value = arena_text(map_arena(map), value);
    pair->source.changed |= CHANGED_ALL;
    return pair->value.bytes != NULL;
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

bool entity_remove(mapconv_map *map, mapconv_entity *entity, const char *key)
{
    if (!entity_has(entity, key))
        return true;
    if (!copy_pairs(map, entity, 0))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < entity->pair_count; i++) {
        mapconv_source *before = kept ? &entity->pairs[kept - 1].source : &entity->open;
        if (!text_is(entity->pairs[i].key, key))
            entity->pairs[kept++] = entity->pairs[i];
        else if (!source_inherit_comments(map, before, &entity->pairs[i].source))
            return false;
    }
    entity->pair_count = kept;
    return true;
}

bool entity_create(mapconv_map *map, mapconv_entity *entity, const char *class, mapconv_game game)
{
    *entity = (mapconv_entity){.game = game};
    return entity_set(map, entity, "classname", text_of(class));
}

static bool is_quote(char c)
{
    return c == '"';
}

void put_word_as_value(output *out, slice word)
{
    bool backslash = text_ends_like(word, "\\");
    put_escaped(out, text_head(word, word.length - backslash), is_quote);
    put(out, backslash ? "%5c" : "");
}

bool splits_wed_word(slice text)
{
    return is_blank(text.bytes[0]) || text_starts(text, "//") || text_starts(text, "\xc2\xa0");
}

void put_as_word(output *out, slice text)
{
    if (!text.length || text_is(text, "{") || text_is(text, "}"))
        text = text_of(text.length ? "_" : "ndef");
    for (; text.length; text = text_after(text, 1))
        put_text(out, splits_wed_word(text) ? text_of("_") : text_head(text, 1));
}

void put_value_as_word(output *out, slice value)
{
    output plain = {0};
    put_unescaped(&plain, value);
    put_as_word(out, output_text(&plain));
    out->failed |= !output_close(&plain);
}

void put_texture_file(output *out, const mapconv_entity *world)
{
    slice given = mapconv_value(world, KEY_TEXTURES);
    slice wad = text_last_part(mapconv_value(world, "wad"));
    while (text_ends_like(wad, ";"))
        wad.length--;
    bool one_wad = text_ends_like(wad, ".wad") && !text_has_any(wad, "; ");
    if (given.length) {
        put_text(out, given);
    } else {
        put_word_as_value(out,
                          one_wad ? text_head(wad, wad.length - strlen(".wad")) : text_of("level"));
        put(out, ".$$w");
    }
}
