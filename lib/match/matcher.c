#include "match/matcher.h"

#include "base/call.h"
#include "formats/syntax.h"
#include "games/game.h"
#include "match/keys.h"

/* Hexen II has Quake's rules, and Daikatana has Quake II's. */
static bool have_same_rules(const mapconv_map *a, const mapconv_map *b)
{
    return are_alike(rules_in(a, a->format->game), rules_in(b, b->format->game));
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static bool load_map(matcher *m, int list, const mapconv_map *map, const mapconv_map *other)
{
    level *l = &m->levels[list];
    if (!level_build(l, map,
                     m->flags & MATCH_SPLITS || !format_holds(other->format, HOLDS_POLYGONS)))
        return false;
    entity_signature *signatures = m->signatures[list] =
        arena_take(&l->arena, map->entity_count, sizeof *signatures);
    size_t most_parts = l->most_sides;
    for (size_t i = 0; signatures && i < map->entity_count; i++) {
        uint64_t keys = hash_keys(&map->entities[i], (const char *[]){NULL});
        signatures[i] = (entity_signature){.keys = keys, .majority = SINGLE};
        most_parts = larger(most_parts, map->entities[i].pair_count);
    }
    return signatures && pairing_reserve(&m->solids, l->solids.count) &&
           pairing_reserve(&m->entities, map->entity_count) &&
           pairing_reserve(&m->parts, most_parts);
}

static bool load_maps(matcher *m, const mapconv_map *first, const mapconv_map *second)
{
    if (!load_map(m, FIRST, first, second) || !load_map(m, SECOND, second, first))
        return false;
    level *l = &m->levels[FIRST];
    m->untouched = arena_zeroed(&l->arena, l->solids.count, sizeof *m->untouched);
    return m->untouched && find_shared_names(m);
}

static bool gather_textures_in_repeats(const level *l, texture_set *textures)
{
    for (size_t i = 0; i < l->solids.count; i++) {
        const solid *s = &l->solids.items[i];
        for (const side *part = s->sides; part < END_OF(s->sides, s->side_count); part++)
            if (counts_repeats(part) && !textures_add(textures, side_texture(s, part), NOWHERE))
                return false;
    }
    return true;
}

/* Either map's folder serves both, since git puts an old version in a folder of its own. */
static bool find_sizes(matcher *m, const mapconv_options *options, mapconv_report *report)
{
    texture_set *textures = &m->appearances.textures;
    m->appearances.size_given = options->texture_size[0] && options->texture_size[1];
    if (!gather_textures_in_repeats(&m->levels[FIRST], textures) ||
        !gather_textures_in_repeats(&m->levels[SECOND], textures))
        return false;
    return !textures->list.count ||
           (textures_find(textures, m->levels[SECOND].map, options, NEED_SIZES, report) &&
            textures_find(textures, m->levels[FIRST].map, options, NEED_SIZES, report));
}

bool match_maps(matcher *m, const mapconv_map *first, const mapconv_map *second, unsigned flags,
                const mapconv_options *options, mapconv_report *report)
{
    *m = (matcher){.flags = flags, .appearances = {.same_rules = have_same_rules(first, second)}};
    call_count(report, 3);
    return load_maps(m, first, second) && find_sizes(m, options, report) && call_step(report) &&
           pair_solids(m) && call_step(report) && pair_entities(m) && call_step(report);
}

void matcher_free(matcher *m)
{
    level_free(&m->levels[FIRST]);
    level_free(&m->levels[SECOND]);
    textures_free(&m->appearances.textures);
    pairing_free(&m->solids);
    pairing_free(&m->entities);
    pairing_free(&m->parts);
}
