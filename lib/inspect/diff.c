/* Whether two maps are the same level, and if not, how they differ. */
#include "base/call.h"
#include "formats/syntax.h"
#include "inspect/differ.h"

static size_t count_own_flags(const level *l)
{
    size_t count = 0;
    for (size_t i = 0; i < l->solids.count; i++)
        for (size_t k = 0; k < l->solids.items[i].side_count; k++)
            count += has_own_flags((appearance){&l->solids.items[i], &l->solids.items[i].sides[k]});
    return count;
}

/* Returns whether there were any. */
static bool note_skipped_flags(const matcher *m, mapconv_report *report)
{
    if (m->appearances.same_rules)
        return false;
    size_t first = count_own_flags(&m->levels[FIRST]);
    size_t second = count_own_flags(&m->levels[SECOND]);
    if (first || second)
        report_case(report, MAPCONV_NOTE, NOWHERE, "game-flags",
                    "flags and values that only one of the two games has were not compared; faces "
                    "that have them: %zu in the first map, %zu in the second",
                    first, second);
    return first || second;
}

static bool note_guessed_sizes(const appearance_context *c, mapconv_report *report)
{
    if (c->guessed.bytes)
        report_case(report, MAPCONV_NOTE, NOWHERE, "texture-size",
                    "some textures, such as '%s', were not found, so slides are estimates and a "
                    "change of scale may be missed; say where they are with --textures, or give "
                    "--texture-size",
                    SHOWN(c->guessed));
    return c->guessed.bytes != NULL;
}

static size_t count_unpaired(const matcher *m, int list)
{
    size_t count = 0;
    for (size_t i = 0; i < m->levels[list].solids.count; i++)
        count += partner_of(&m->solids, list, i) == SINGLE;
    return count;
}

/* Between two maps of blocks, those that seem to have come or gone may be the pieces of a concave
 * one. */
static bool match_at_best(matcher *m, const mapconv_map *first, const mapconv_map *second,
                          const mapconv_options *options, mapconv_report *report)
{
    if (!match_maps(m, first, second, 0, options, report))
        return false;
    size_t unpaired = count_unpaired(m, FIRST) + count_unpaired(m, SECOND);
    if (!unpaired || !format_holds(first->format, HOLDS_POLYGONS) ||
        !format_holds(second->format, HOLDS_POLYGONS))
        return true;
    matcher other;
    call_stage(report, 0.95);
    bool ok = match_maps(&other, first, second, MATCH_SPLITS, options, report);
    if (ok && count_unpaired(&other, FIRST) + count_unpaired(&other, SECOND) < unpaired) {
        matcher worse = *m;
        *m = other;
        other = worse;
    }
    matcher_free(&other);
    return ok;
}

static mapconv_diff *compare(const mapconv_map *first, const mapconv_map *second,
                             const mapconv_options *options, mapconv_report *report)
{
    matcher m;
    diff_builder d = {&m};
    call_stage(report, 0.9);
    bool ok = match_at_best(&m, first, second, options, report);
    if (ok) {
        list_entity_changes(&d);
        list_solid_changes(&d);
    }
    bool guessed_sizes = ok && note_guessed_sizes(&m.appearances, report);
    bool skipped_flags = ok && note_skipped_flags(&m, report);
    matcher_free(&m);
    d.list.failed |= !report_outcome(report, ok && call_done(report));
    mapconv_diff *diff = changes_finish(&d.list);
    if (diff) {
        diff->guessed_sizes = guessed_sizes;
        diff->skipped_flags = skipped_flags;
    }
    return diff;
}

mapconv_diff *mapconv_compare(const mapconv_map *first, const mapconv_map *second,
                              const mapconv_options *options, mapconv_report *report)
{
    call c;
    report = call_begin(&c, report, options);
    bool ok = call_needs(report, first, "a map") && call_needs(report, second, "a second map");
    mapconv_diff *diff = ok ? compare(first, second, c.options, report) : NULL;
    call_end(&c, diff != NULL);
    return diff;
}
