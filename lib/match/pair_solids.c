/* Which solid of the one map is which of the other. */
#include "base/hash.h"
#include "match/matcher.h"
#include "match/nearest.h"

static overlay overlay_of(matcher *m, size_t first, size_t second)
{
    return (overlay){{solid_at(m, FIRST, first), solid_at(m, SECOND, second)}, {0}, &m->parts};
}

bool overlay_solids(matcher *m, size_t first, size_t second, overlay *o)
{
    *o = overlay_of(m, first, second);
    vec3 shift = vec3_sub(o->solids[SECOND]->bounds.low, o->solids[FIRST]->bounds.low);
    if (!points_meet(shift, (vec3){0}))
        o->shift = shift;
    return overlay_outlines(o);
}

bool paired_appearances(const overlay *o, size_t index, appearance views[2])
{
    size_t partner = partner_of(o->sides, FIRST, index);
    if (partner == SINGLE)
        return false;
    views[FIRST] = (appearance){o->solids[FIRST], &o->solids[FIRST]->sides[index]};
    views[SECOND] = (appearance){o->solids[SECOND], &o->solids[SECOND]->sides[partner]};
    return true;
}

static bool by_place(void *context, int list, size_t item, label *result)
{
    result->rank = rank_of(solid_at(context, list, item)->centre);
    return true;
}

static const entity_signature *owner_signature(const matcher *m, int list, size_t item)
{
    return &m->signatures[list][owner_of(&m->levels[list], solid_at(m, list, item))];
}

/* A trigger and a wall may fill one space, and each must find its own. */
static bool by_place_and_owner(void *context, int list, size_t item, label *result)
{
    result->key = hash_word(solid_at(context, list, item)->textures,
                            owner_signature(context, list, item)->keys);
    return by_place(context, list, item, result);
}

/* Copies of an entity may fill one space too, and an edit to one must not mix up their brushes. */
static bool by_place_and_siblings(void *context, int list, size_t item, label *result)
{
    by_place_and_owner(context, list, item, result);
    result->key += owner_signature(context, list, item)->solids;
    return true;
}

static bool by_textures(void *context, int list, size_t item, label *result)
{
    const matcher *m = context;
    result->key = m->appearances.same_rules ? solid_at(m, list, item)->textures : 0;
    return true;
}

/* The centre's place within the bounds tells a wedge from its mirror image. That a brush has
 * moved is only a guess, so it never takes one out of an entity whose name is in both maps. */
static bool by_kind(void *context, int list, size_t item, label *result)
{
    const solid *s = solid_at(context, list, item);
    result->rank = rank_of(vec3_sub(s->bounds.high, s->bounds.low)) +
                   rank_of(vec3_sub(s->centre, s->bounds.low));
    by_textures(context, list, item, result);
    result->key += owner_signature(context, list, item)->name;
    return true;
}

static bool by_kind_and_owner(void *context, int list, size_t item, label *result)
{
    by_kind(context, list, item, result);
    result->key += owner_signature(context, list, item)->keys;
    return true;
}

static vec3 centre_of(void *context, int list, size_t item)
{
    return solid_at(context, list, item)->centre;
}

static bool by_low_corner(void *context, int list, size_t item, label *result)
{
    result->rank = rank_of(solid_at(context, list, item)->bounds.low);
    return true;
}

static bool by_high_corner(void *context, int list, size_t item, label *result)
{
    result->rank = rank_of(solid_at(context, list, item)->bounds.high);
    return true;
}

static bool by_nothing(void *context, int list, size_t item, label *result)
{
    (void)context;
    (void)list;
    (void)item;
    (void)result;
    return true;
}

/* Turning or mirroring a brush keeps its textures and its area. */
static bool by_area(void *context, int list, size_t item, label *result)
{
    const matcher *m = context;
    const solid *s = solid_at(m, list, item);
    if (!(m->flags & MATCH_TURNS) || s->brush->patch)
        return false;
    double area = 0;
    for (size_t i = 0; i < s->side_count; i++)
        area += vec3_length(polygon_area(s->sides[i].outline));
    *result = (label){hash_word(s->textures, s->side_count), sqrt(area)};
    return true;
}

static bool by_area_and_owner(void *context, int list, size_t item, label *result)
{
    bool takes_part = by_area(context, list, item, result);
    result->key += owner_signature(context, list, item)->keys;
    return takes_part;
}

static bool same_shape(void *context, size_t first, size_t second)
{
    overlay o = overlay_of(context, first, second);
    return overlay_outlines(&o);
}

static bool just_alike(void *context, size_t first, size_t second)
{
    matcher *m = context;
    overlay o = overlay_of(m, first, second);
    if (o.solids[FIRST]->turned != o.solids[SECOND]->turned || !overlay_outlines(&o))
        return false;
    for (size_t i = 0; i < o.solids[FIRST]->side_count; i++) {
        appearance views[2];
        if (!paired_appearances(&o, i, views))
            continue;
        appearance_change change = compare_appearances(&m->appearances, views, o.shift);
        if (change.texture || change.flags || change.texels > 0)
            return false;
    }
    return m->untouched[first] = true;
}

static bool same_shape_elsewhere(void *context, size_t first, size_t second)
{
    return overlay_solids(context, first, second, &(overlay){0});
}

/* By at least half of the smaller, along each axis. */
static bool overlap_well(box a, box b)
{
    for (int axis = AXIS_X; axis <= AXIS_Z; axis++) {
        extent p = {vec3_get(a.low, axis), vec3_get(a.high, axis)};
        extent q = {vec3_get(b.low, axis), vec3_get(b.high, axis)};
        if (lesser(p.high, q.high) - greater(p.low, q.low) <
            lesser(p.high - p.low, q.high - q.low) / 2)
            return false;
    }
    return true;
}

static bool much_alike(void *context, size_t first, size_t second)
{
    overlay o = overlay_of(context, first, second);
    const solid *a = o.solids[FIRST];
    const solid *b = o.solids[SECOND];
    if (!overlap_well(a->bounds, b->bounds))
        return false;
    if (a->brush->patch || b->brush->patch)
        return a->brush->patch && b->brush->patch;
    size_t fewer = a->side_count < b->side_count ? a->side_count : b->side_count;
    return 2 * overlay_planes(&o) >= fewer;
}

static void hash_solids(matcher *m, int list)
{
    const level *l = &m->levels[list];
    for (size_t i = 0; i < l->solids.count; i++) {
        const solid *s = solid_at(m, list, i);
        m->signatures[list][owner_of(l, s)].solids +=
            hash_number(s->textures, round(rank_of(s->centre) / RANK_STEP));
    }
}

bool pair_solids(matcher *m)
{
    static const round_rules rounds[] = {
        {by_place_and_siblings, just_alike},
        {by_place_and_owner, just_alike},
        {by_place, just_alike},
        {by_place_and_owner, same_shape},
        {by_place, same_shape},
        {by_kind_and_owner, same_shape_elsewhere, centre_of},
        {by_area_and_owner, NULL, centre_of},
        {by_kind, same_shape_elsewhere, centre_of},
        {by_area, NULL, centre_of},
        /* Most edits leave one corner of the bounds alone, or else the textures. */
        {by_low_corner, much_alike},
        {by_high_corner, much_alike},
        {by_textures, much_alike},
        {by_nothing, much_alike},
    };
    hash_solids(m, FIRST);
    hash_solids(m, SECOND);
    pairing_start(&m->solids, m->levels[FIRST].solids.count, m->levels[SECOND].solids.count);
    return pair_in_rounds(&m->solids, rounds, COUNT_OF(rounds), m);
}

static bool is_cut_from(void *context, size_t first, size_t second)
{
    box whole = box_grown(solid_at(context, FIRST, first)->bounds, UNIT_TOLERANCE);
    box piece = solid_at(context, SECOND, second)->bounds;
    box both = box_around(whole, (vec3[]){piece.low, piece.high}, 2);
    return vec3_equal(both.low, whole.low) && vec3_equal(both.high, whole.high) &&
           much_alike(context, first, second);
}

/* The whole has changed or gone, and the piece is new. */
static bool takes_part_in_cut(const matcher *m, int list, size_t item)
{
    return list == FIRST ? !m->untouched[item] : partner_of(&m->solids, SECOND, item) == SINGLE;
}

static bool by_cut_low_corner(void *context, int list, size_t item, label *result)
{
    return takes_part_in_cut(context, list, item) && by_low_corner(context, list, item, result);
}

static bool by_cut_high_corner(void *context, int list, size_t item, label *result)
{
    return takes_part_in_cut(context, list, item) && by_high_corner(context, list, item, result);
}

static bool by_cut_textures(void *context, int list, size_t item, label *result)
{
    return takes_part_in_cut(context, list, item) && by_textures(context, list, item, result);
}

bool pair_pieces(matcher *m, pairing *pieces)
{
    static const round_rules rounds[] = {{by_cut_low_corner, is_cut_from},
                                         {by_cut_high_corner, is_cut_from},
                                         {by_cut_textures, is_cut_from}};
    size_t counts[] = {m->levels[FIRST].solids.count, m->levels[SECOND].solids.count};
    if (!pairing_reserve(pieces, counts[FIRST] + counts[SECOND]))
        return false;
    pairing_start(pieces, counts[FIRST], counts[SECOND]);
    for (size_t i = 0; i < 2 * COUNT_OF(rounds); i++) {
        pairing_round(pieces, rounds[i % COUNT_OF(rounds)], m);
        for (size_t whole = 0; whole < counts[FIRST]; whole++)
            pieces->partners[FIRST].items[whole] = SINGLE; /* it may have more pieces */
    }
    return true;
}
