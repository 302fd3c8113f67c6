/* Whether two maps are the same level, and if not, how they differ. */
#include "inspect/differ.h"
#include "inspect/keys.h"
#include "model/game.h"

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
        facts[i] = (entity_facts){.keys = hash_keys(&map->entities[i], NULL), .heir = SINGLE};
        most_parts = larger(most_parts, map->entities[i].pair_count);
    }
    return facts && pairing_reserve(&d->solids, l->solids.count) &&
           pairing_reserve(&d->entities, map->entity_count) &&
           pairing_reserve(&d->parts, most_parts);
}

static bool find_changes(differ *d, const mapconv_map *first, const mapconv_map *second)
{
    if (!study(d, FIRST, first, second) || !study(d, SECOND, second, first))
        return false;
    level *l = &d->levels[FIRST];
    d->untouched = arena_zeroed(&l->arena, l->solids.count, sizeof *d->untouched);
    if (!d->untouched)
        return false;
    pair_solids(d);
    pair_entities(d);
    list_entity_changes(d);
    list_solid_changes(d);
    return true;
}

mapconv_diff *mapconv_compare(const mapconv_map *first, const mapconv_map *second,
                              const mapconv_options *options, mapconv_report *report)
{
    static const unsigned unknown_size[2];
    differ d = {.viewer = {.same_rules = have_same_rules(first, second),
                           .texture_size = options ? options->texture_size : unknown_size}};
    bool ok = find_changes(&d, first, second);
    if (d.viewer.guessed_size)
        report_case(report, MAPCONV_NOTE, NOWHERE, "texture-size",
                    "brush primitives and patches count in repeats, so texels rest on a guess at "
                    "each texture's size; --texture-size gives it");
    level_free(&d.levels[FIRST]);
    level_free(&d.levels[SECOND]);
    pairing_free(&d.solids);
    pairing_free(&d.entities);
    pairing_free(&d.parts);
    d.list.failed |= !report_outcome(report, ok);
    mapconv_diff *diff = changes_finish(&d.list);
    report_outcome(report, diff != NULL);
    return diff;
}
