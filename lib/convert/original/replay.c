#include "convert/original/replay.h"

#include "convert/convert.h"
#include "convert/entities/entities.h"
#include "convert/textures/steps.h"
#include "match/keys.h"
#include "model/copy.h"
#include "textures/meanings.h"

/* What may have been asked for. */
enum {
    TEXTURES = 1 << 0,
    KEPT_ENTITIES = 1 << 1,
    MAP_ENTITIES = 1 << 2,
    RULES = 1 << 3,
    MEANINGS = 1 << 4, /* the textures' files were read */
    SLABS = 1 << 5,
};

static bool convert_so(const search *s, mapconv_map *original, unsigned way,
                       mapconv_report *trouble)
{
    mapconv_options options = s->options;
    options.resize = s->key.resize;
    options.integer_planes = s->key.is_whole;
    options.skip_patches = !(way & SLABS);
    options.keep_entities = way & KEPT_ENTITIES;
    options.map_entities = way & MAP_ENTITIES;
    options.rules = way & RULES ? options.rules : NULL;
    rehearsal how = {way & MEANINGS, way & TEXTURES, container_of(s->map),
                     map_entity_prefix(s->map)};
    if (how.container.bytes) {
        how.container = arena_text(map_arena(original), how.container);
        if (!how.container.bytes)
            return false;
    }
    original->store->rehearsal = &how;
    bool ok = convert_map(original, s->map->format, &options, NULL, trouble);
    original->store->rehearsal = NULL;
    return ok && reread_if_converted(original, trouble);
}

static bool count_shared_names(const mapconv_map *first, const mapconv_map *second, size_t *count)
{
    texture_set sets[2] = {0};
    bool ok = add_surface_textures(&sets[0], first, first->format->game) &&
              add_surface_textures(&sets[1], second, second->format->game);
    for (size_t i = 0; ok && i < sets[0].list.count; i++)
        *count += textures_get(&sets[1], sets[0].list.items[i].name) != NULL;
    textures_free(&sets[0]);
    textures_free(&sets[1]);
    return ok;
}

static bool count_shared_entities(const mapconv_map *first, const mapconv_map *second,
                                  size_t *count)
{
    table known = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < second->entity_count; i++) {
        uint64_t keys = hash_keys(&second->entities[i], (const char *[]){NULL});
        table_entry *entry = table_add(&known, BYTES_OF(keys));
        ok = entry && ++entry->value;
    }
    for (size_t i = 0; ok && i < first->entity_count; i++) {
        uint64_t keys = hash_keys(&first->entities[i], (const char *[]){NULL});
        *count += table_get(&known, BYTES_OF(keys)) > 0;
    }
    table_free(&known);
    return ok;
}

typedef struct guess {
    mapconv_map *map;
    unsigned way;
    size_t likeness, surplus; /* the second is of brushes, in either */
} guess;

/* Makes it the best if it has more in common with the saved map. */
static bool try_way(const search *s, const mapconv_map *original, unsigned way, guess *best,
                    mapconv_report *trouble)
{
    guess g = {map_copy(original), way};
    bool ok = g.map && convert_so(s, g.map, way, trouble) &&
              count_shared_names(s->map, g.map, &g.likeness) &&
              count_shared_entities(s->map, g.map, &g.likeness);
    size_t counts[] = {map_brush_count(s->map), ok ? map_brush_count(g.map) : 0};
    g.surplus = counts[0] > counts[1] ? counts[0] - counts[1] : counts[1] - counts[0];
    bool brushes_decide = way & ~best->way & SLABS || g.likeness == best->likeness;
    bool is_better =
        ok &&
        (!best->map || (brushes_decide ? g.surplus < best->surplus : g.likeness > best->likeness));
    mapconv_free(is_better ? best->map : g.map);
    *best = is_better ? g : *best;
    return ok;
}

/* Without a key, each choice is tried in turn. */
static bool guess_way(const search *s, mapconv_map *original, unsigned *way,
                      mapconv_report *trouble)
{
    const unsigned choices[] = {
        SLABS, TEXTURES, format_holds(s->map->format, HOLDS_RECORDS) ? MAP_ENTITIES : KEPT_ENTITIES,
        s->options.rules ? RULES : 0};
    guess best = {0};
    bool ok = try_way(s, original, MEANINGS, &best, trouble);
    for (size_t i = 0; ok && i < COUNT_OF(choices) && choices[i]; i++)
        ok = try_way(s, original, best.way | choices[i], &best, trouble);
    *way = best.way;
    if (ok)
        map_replace(original, best.map);
    else
        mapconv_free(best.map);
    return ok;
}

bool rehearse(const search *s, mapconv_map *original, uint32_t *rules_check,
              mapconv_report *trouble)
{
    const original_key *key = &s->key;
    const mapconv_rules *rules = s->options.rules;
    unsigned way = (key->texture_check ? MEANINGS : 0) | (key->texture_check & 1 ? TEXTURES : 0) |
                   (key->translates_entities ? 0 : KEPT_ENTITIES) | (key->has_slabs ? SLABS : 0) |
                   (key->rules_check && rules ? RULES : 0);
    bool ok = key->home.length ? convert_so(s, original, way, trouble)
                               : guess_way(s, original, &way, trouble);
    *rules_check = way & RULES && rules ? rules->check : 0;
    return ok;
}
