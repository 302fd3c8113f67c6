/* Matching two maps, in rounds that go from the surest evidence to the weakest; see pairing.h.
 *
 * Solids are paired first: those that are unchanged, then those with the same shape in the same
 * place, then those that have moved or turned, and last those that overlap and share most of their
 * planes. An entity with brushes is then paired with the one that has most of them, and other
 * entities by their keys and places.
 *
 * Each by_ function gives an item's label for one round. */
#include "match/matcher.h"

#include "base/call.h"
#include "base/hash.h"
#include "formats/syntax.h"
#include "games/game.h"
#include "games/side_lists.h"
#include "match/keys.h"
#include "model/entity.h"
#include "model/places.h"

/* ---- Pairing solids -------------------------------------------------------------------------- */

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
    if (partner == UNPAIRED)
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

/* A trigger and a wall may fill one space, and each must find its own partner. */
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

/* The centre's place within the bounds tells a wedge from its mirror image. That a brush has moved
 * is only a guess, so the guess never takes a brush out of an entity whose name is in both maps. */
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

static uint32_t id_of(appearance view)
{
    return view.side->face ? side_id_of(view.side->face->surface) : 0;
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
        if (change.texture || change.flags || change.texels > 0 ||
            id_of(views[FIRST]) != id_of(views[SECOND]))
            return false;
    }
    return m->untouched[first] = true;
}

static bool same_shape_elsewhere(void *context, size_t first, size_t second)
{
    return overlay_solids(context, first, second, &(overlay){0});
}

/* Whether the boxes overlap by at least half of the smaller, along each axis. */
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

static bool pair_solids(matcher *m)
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

/* Whether a solid of the first map has changed or gone, or a solid of the second is new. */
static bool takes_part_in_cut(const matcher *m, int list, size_t item)
{
    return list == FIRST ? !m->untouched[item] : partner_of(&m->solids, SECOND, item) == UNPAIRED;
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
            pieces->partners[FIRST].items[whole] = UNPAIRED; /* a solid may have more pieces */
    }
    return true;
}

/* ---- Pairing entities ------------------------------------------------------------------------ */

/* Boyer and Moore's vote, which finds a majority in one pass. */
static void vote(entity_signature *signature, size_t majority)
{
    if (!signature->votes)
        signature->majority = majority;
    signature->votes =
        signature->majority == majority ? signature->votes + 1 : signature->votes - 1;
}

static void find_majorities(matcher *m)
{
    for (size_t i = 0; i < m->levels[FIRST].solids.count; i++) {
        size_t partner = partner_of(&m->solids, FIRST, i);
        if (partner == UNPAIRED)
            continue;
        size_t first = owner_of(&m->levels[FIRST], solid_at(m, FIRST, i));
        size_t second = owner_of(&m->levels[SECOND], solid_at(m, SECOND, partner));
        vote(&m->signatures[FIRST][first], second);
        vote(&m->signatures[SECOND][second], first);
    }
}

/* Adds one key to the label. False if the entity lacks it. */
static bool add_key(const mapconv_entity *entity, const char *key, label *result)
{
    slice value = mapconv_value(entity, key);
    result->key += hash_value(text_of(key), value);
    return value.length > 0;
}

static bool as_world(void *context, int list, size_t item, label *result)
{
    (void)result;
    return entity_is(entity_at(context, list, item), "worldspawn");
}

/* Only two entities that are each other's majority get the same key. */
static bool by_brushes(void *context, int list, size_t item, label *result)
{
    const matcher *m = context;
    size_t majority = m->signatures[list][item].majority;
    result->key = list == FIRST ? hash_word(hash_word(0, item), majority)
                                : hash_word(hash_word(0, majority), item);
    if (!m->appearances.same_rules)
        add_key(entity_at(m, list, item), "classname", result);
    return majority != UNPAIRED;
}

static bool by_keys(void *context, int list, size_t item, label *result)
{
    result->key = ((const matcher *)context)->signatures[list][item].keys;
    return true;
}

static bool by_class_and_origin(void *context, int list, size_t item, label *result)
{
    const mapconv_entity *entity = entity_at(context, list, item);
    return add_key(entity, "classname", result) && add_key(entity, "origin", result);
}

static bool by_class_and_name(void *context, int list, size_t item, label *result)
{
    const mapconv_entity *entity = entity_at(context, list, item);
    return add_key(entity, "classname", result) && add_key(entity, "targetname", result);
}

static bool by_all_but_origin(void *context, int list, size_t item, label *result)
{
    const mapconv_entity *entity = entity_at(context, list, item);
    result->key = hash_keys(entity, (const char *[]){"origin", NULL});
    return !entity->brush_count;
}

static bool by_origin(void *context, int list, size_t item, label *result)
{
    return add_key(entity_at(context, list, item), "origin", result);
}

static bool by_all_but_placing(void *context, int list, size_t item, label *result)
{
    const mapconv_entity *entity = entity_at(context, list, item);
    result->key = hash_keys(entity, (const char *[]){"origin", "angle", "angles", "mangle", NULL});
    return !entity->brush_count;
}

static bool by_class_if_placed(void *context, int list, size_t item, label *result)
{
    const mapconv_entity *entity = entity_at(context, list, item);
    add_key(entity, "classname", result);
    return !entity->brush_count && entity_has(entity, "origin");
}

static bool by_class_if_nowhere(void *context, int list, size_t item, label *result)
{
    const mapconv_entity *entity = entity_at(context, list, item);
    add_key(entity, "classname", result);
    return !entity->brush_count && !entity_has(entity, "origin");
}

static vec3 position_of(void *context, int list, size_t item)
{
    const mapconv_entity *entity = entity_at(context, list, item);
    vec3 origin;
    entity_origin(entity, &origin);
    return entity->brush_count ? brush_position(&entity->brushes[0]) : origin;
}

static bool is_near(void *context, size_t first, size_t second)
{
    const double units = 64; /* about a player's height */
    return vec3_max_abs(vec3_sub(position_of(context, FIRST, first),
                                 position_of(context, SECOND, second))) <= units;
}

static slice name_bytes(const entity_signature *signature)
{
    return (slice){(const char *)&signature->name, sizeof signature->name};
}

/* Gives each named entity its `name` hash, and sets the list's bit in the table's value for that
 * hash. */
static bool add_names(matcher *m, int list, table *names)
{
    for (size_t i = 0; i < m->levels[list].map->entity_count; i++) {
        label l = {0};
        if (!by_class_and_name(m, list, i, &l))
            continue;
        m->signatures[list][i].name = l.key;
        table_entry *entry = table_add(names, name_bytes(&m->signatures[list][i]));
        if (!entry)
            return false;
        entry->value |= 1U << list;
    }
    return true;
}

static bool find_shared_names(matcher *m)
{
    const size_t in_both = 1U << FIRST | 1U << SECOND;
    table names = {0};
    bool ok = add_names(m, FIRST, &names) && add_names(m, SECOND, &names);
    for (int list = FIRST; ok && list <= SECOND; list++)
        for (size_t i = 0; i < m->levels[list].map->entity_count; i++)
            if (table_get(&names, name_bytes(&m->signatures[list][i])) != in_both)
                m->signatures[list][i].name = 0;
    table_free(&names);
    return ok;
}

static bool pair_entities(matcher *m)
{
    static const round_rules rounds[] = {
        {as_world},
        {by_brushes},
        {by_keys, NULL, position_of},
        {by_class_and_origin},
        {by_class_and_name, NULL, position_of},
        {by_all_but_origin, NULL, position_of},
        {by_origin},
        {by_all_but_placing, NULL, position_of},
        {by_class_if_placed, is_near, position_of},
        {by_class_if_nowhere},
    };
    find_majorities(m);
    pairing_start(&m->entities, m->levels[FIRST].map->entity_count,
                  m->levels[SECOND].map->entity_count);
    return pair_in_rounds(&m->entities, rounds, COUNT_OF(rounds), m);
}

/* ---- Matching two maps ----------------------------------------------------------------------- */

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
        signatures[i] = (entity_signature){.keys = keys, .majority = UNPAIRED};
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
    m->appearances.size_given = size_is_given(options->texture_size);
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
