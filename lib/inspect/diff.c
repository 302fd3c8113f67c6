/* Whether two maps are the same level, and if not, how they differ. */
#include "games/game.h"
#include "inspect/differ.h"
#include "match/keys.h"

/* Hexen II has Quake's rules, and Daikatana has Quake II's. */
static bool have_same_rules(const mapconv_map *a, const mapconv_map *b)
{
    return rules_of(a->format->game)->names == rules_of(b->format->game)->names;
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static bool study(differ *d, int list, const mapconv_map *map, const mapconv_map *other)
{
    level *l = &d->levels[list];
    if (!level_build(l, map, other->format->kind != MAPCONV_BLOCKS))
        return false;
    entity_facts *facts = d->facts[list] = arena_take(&l->arena, map->entity_count, sizeof *facts);
    size_t most_parts = l->most_sides;
    for (size_t i = 0; facts && i < map->entity_count; i++) {
        uint64_t keys = hash_keys(&map->entities[i], (const char *[]){NULL});
        facts[i] = (entity_facts){.keys = keys, .heir = SINGLE};
        most_parts = larger(most_parts, map->entities[i].pair_count);
    }
    return facts && pairing_reserve(&d->solids, l->solids.count) &&
           pairing_reserve(&d->entities, map->entity_count) &&
           pairing_reserve(&d->parts, most_parts);
}

static bool study_both(differ *d, const mapconv_map *first, const mapconv_map *second)
{
    if (!study(d, FIRST, first, second) || !study(d, SECOND, second, first))
        return false;
    level *l = &d->levels[FIRST];
    d->untouched = arena_zeroed(&l->arena, l->solids.count, sizeof *d->untouched);
    return d->untouched && find_namesakes(d);
}

static bool gather_textures_in_repeats(const level *l, texture_set *textures)
{
    for (size_t i = 0; i < l->solids.count; i++) {
        const solid *s = &l->solids.items[i];
        for (const side *part = s->sides; part < s->sides + s->side_count; part++)
            if (counts_repeats(part) && !textures_add(textures, side_texture(s, part), NOWHERE))
                return false;
    }
    return true;
}

/* Either map's folder serves both, since git puts an old version in a folder of its own. */
static bool find_sizes(differ *d, const mapconv_options *options, mapconv_report *report)
{
    texture_set *textures = &d->viewer.textures;
    d->viewer.size_given = options->texture_size[0] && options->texture_size[1];
    if (!gather_textures_in_repeats(&d->levels[FIRST], textures) ||
        !gather_textures_in_repeats(&d->levels[SECOND], textures))
        return false;
    return !textures->list.count ||
           (textures_find(textures, d->levels[SECOND].map, options, NEED_SIZES, report) &&
            textures_find(textures, d->levels[FIRST].map, options, NEED_SIZES, report));
}

static size_t count_own_flags(const level *l)
{
    size_t count = 0;
    for (size_t i = 0; i < l->solids.count; i++)
        for (size_t k = 0; k < l->solids.items[i].side_count; k++)
            count += has_own_flags((appearance){&l->solids.items[i], &l->solids.items[i].sides[k]});
    return count;
}

/* Returns whether there were any. */
static bool note_skipped_flags(const differ *d, mapconv_report *report)
{
    if (d->viewer.same_rules)
        return false;
    size_t first = count_own_flags(&d->levels[FIRST]);
    size_t second = count_own_flags(&d->levels[SECOND]);
    if (first || second)
        report_case(report, MAPCONV_NOTE, NOWHERE, "game-flags",
                    "flags and values that only one of the two games has were not compared; faces "
                    "that have them: %zu in the first map, %zu in the second",
                    first, second);
    return first || second;
}

static bool note_guessed_sizes(const viewer *v, mapconv_report *report)
{
    if (v->guessed.bytes)
        report_case(report, MAPCONV_NOTE, NOWHERE, "texture-size",
                    "some textures, such as '%s', were not found, so slides are estimates and a "
                    "change of scale may be missed; say where they are with --textures, or give "
                    "--texture-size",
                    SHOWN(v->guessed));
    return v->guessed.bytes != NULL;
}

static void differ_free(differ *d)
{
    level_free(&d->levels[FIRST]);
    level_free(&d->levels[SECOND]);
    textures_free(&d->viewer.textures);
    pairing_free(&d->solids);
    pairing_free(&d->entities);
    pairing_free(&d->parts);
}

mapconv_diff *mapconv_compare(const mapconv_map *first, const mapconv_map *second,
                              const mapconv_options *options, mapconv_report *report)
{
    static const mapconv_options defaults;
    differ d = {.viewer = {.same_rules = have_same_rules(first, second)}};
    bool ok = study_both(&d, first, second) &&
              find_sizes(&d, options ? options : &defaults, report) && pair_solids(&d) &&
              pair_entities(&d);
    if (ok) {
        list_entity_changes(&d);
        list_solid_changes(&d);
    }
    bool guessed_sizes = ok && note_guessed_sizes(&d.viewer, report);
    bool skipped_flags = ok && note_skipped_flags(&d, report);
    differ_free(&d);
    d.list.failed |= !report_outcome(report, ok);
    mapconv_diff *diff = changes_finish(&d.list);
    if (diff) {
        diff->guessed_sizes = guessed_sizes;
        diff->skipped_flags = skipped_flags;
    }
    report_outcome(report, diff != NULL);
    return diff;
}
