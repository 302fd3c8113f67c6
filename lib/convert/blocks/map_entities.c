/* Turns doors, lifts, trains and other movers into GameStudio's map entities, for --map-entities.
 *
 * In GameStudio only a map entity can move, and a map entity is a level of its own. So each mover's
 * brushes go to a side file, and the mover becomes a model record that names the file. Its action
 * is the user's script, which reads the travel, the speed and the wait from the entity's skills;
 * doc/gamestudio.md lists those. Path corners that are linked to each other are found with a
 * union-find, and become the nodes of one path. */
#include "games/gamestudio.h"

#include "convert/blocks/steps.h"
#include "convert/entities/entities.h"
#include "convert/entities/steps.h"
#include "convert/textures/destination.h"
#include "convert/textures/steps.h"
#include "games/game.h"
#include "games/records.h"

enum {
    LONGEST_STEM = 26,  /* a file's name has at most 30 characters, with its extension */
    LONGEST_LEVEL = 16, /* the part of the stem that the level's name may take */
    DIGITS = 4, /* long names that differ only in this many last characters share a counter */
    SKILLS = 5,
};

typedef struct map_entity_maker {
    level_entities *level;
    output prefix; /* the level's name and "_", with which each file's name starts */
    /* By names in lower case: those that are taken, and the latest number for each stem. */
    table names, numbers;
    size_t *parents; /* for each corner, its parent in the union-find */
    slice *paths;    /* for each root of the union-find, the name of its path */
} map_entity_maker;

static void put_identifier(output *out, slice text)
{
    for (size_t i = 0; i < text.length; i++) {
        char c = lower_case(text.bytes[i]);
        put_char(out, (char)(is_digit(c) || (c >= 'a' && c <= 'z') ? text.bytes[i] : '_'));
    }
}

/* The level's name as it stands in the file names of a saved map's map entities. It is taken from
 * the first entity whose file still ends in its targetname. Null text if there is none. */
static slice level_name_in(const mapconv_map *map)
{
    for (size_t i = 0; i < map->entity_count; i++) {
        slice name = mapconv_value(&map->entities[i], "targetname");
        slice file = mapconv_value(&map->entities[i], "model");
        slice stem = without_ending(file, ".wmb");
        if (!name.length || stem.length == file.length || stem.length < name.length + 2)
            continue;
        slice level = text_head(stem, stem.length - name.length - 1);
        if (stem.bytes[level.length] == '_' && text_equal(text_after(stem, level.length + 1), name))
            return level;
    }
    return (slice){0};
}

/* A long name ends in a hash of itself, so that two levels in one folder do not share files. */
static void put_level_name(output *out, const conversion *c)
{
    slice earlier = c->replay ? level_name_in(c->replay->saved) : (slice){0};
    output stem = {0};
    if (c->replay)
        put_text(&stem, earlier.length ? earlier : stem_of(texture_file_of(c->replay->saved)));
    else
        put_port_stem(&stem, c);
    slice name = output_text(&stem);
    bool is_long = name.length > LONGEST_LEVEL;
    put_identifier(out, text_head(name, is_long ? LONGEST_LEVEL - 4 : LONGEST_LEVEL));
    if (is_long)
        put_hex(out, (uint32_t)hash_text(0, name) & 0xffff, 4);
    put_char(out, '_');
    out->failed |= !output_close(&stem);
}

static table_entry *entry_of(map_entity_maker *maker, table *t, slice name)
{
    output *key = &maker->level->scratch;
    key->length = 0;
    put_lower_case(key, name);
    return key->failed ? NULL : table_add(t, output_text(key));
}

/* A name for a map entity, shortened to fit and numbered if it is taken. Null text when memory has
 * run out. */
static slice unique_name(map_entity_maker *maker, slice wanted, output *name)
{
    size_t longest = rules_of(maker->level->conversion->target->game)->entity_name_length;
    size_t most = LONGEST_STEM - maker->prefix.length < longest
                      ? LONGEST_STEM - maker->prefix.length
                      : longest;
    char suffix[32] = "";
    for (;;) {
        name->length = 0;
        put_identifier(name, text_head(wanted, most - strlen(suffix)));
        size_t stem = name->length < most - DIGITS ? name->length : most - DIGITS;
        put(name, suffix);
        table_entry *entry =
            name->failed ? NULL : entry_of(maker, &maker->names, output_text(name));
        if (entry && !entry->value++)
            return arena_text(map_arena(maker->level->conversion->map), output_text(name));
        entry = entry ? entry_of(maker, &maker->numbers, text_head(output_text(name), stem)) : NULL;
        if (!entry)
            return (slice){0};
        snprintf(suffix, sizeof suffix, "_%zu", ++entry->value + 1);
    }
}

static size_t first_of_path(const map_entity_maker *maker, const level_entity *corner)
{
    size_t at = (size_t)(corner - maker->level->entities);
    while (maker->parents[at] != at)
        at = maker->parents[at] = maker->parents[maker->parents[at]];
    return at;
}

static level_entity *next_corner(map_entity_maker *maker, const level_entity *e)
{
    level_entity *next = e->is_translatable ? corner_after(maker->level, e) : NULL;
    return next && next->is_translatable && next != e ? next : NULL;
}

static bool name_path_of(map_entity_maker *maker, const level_entity *corner)
{
    slice *name = &maker->paths[first_of_path(maker, corner)];
    *name = name->bytes ? *name : new_name(maker->level, "path");
    return name->bytes != NULL;
}

/* A corner on its own is a path only if a train starts at it. */
static bool find_paths(map_entity_maker *maker)
{
    for (size_t i = 0; i < maker->level->count; i++)
        maker->parents[i] = i;
    EACH_ENTITY (e, maker->level)
        if (e->edit.was.family == FAMILY_CORNER && next_corner(maker, e))
            maker->parents[first_of_path(maker, next_corner(maker, e))] = first_of_path(maker, e);
    EACH_ENTITY (e, maker->level) {
        family f = e->edit.was.family;
        if ((f == FAMILY_CORNER || f == FAMILY_TRAIN) && next_corner(maker, e) &&
            !name_path_of(maker, next_corner(maker, e)))
            return false;
    }
    return true;
}

static bool set_skills(entity_edit *edit, const double *skills, size_t count)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        char key[32];
        snprintf(key, sizeof key, "skill%zu", i + 1);
        ok = skills[i] == 0 || edit_set_number(edit, key, number_tidy(skills[i], 1e-4));
    }
    return ok;
}

/* Drops the entity's own keys, which would be taken for the fields of a record. */
static bool begin_record(level_entity *e, vec3 place)
{
    e->outcome.is_settled = true;
    e->edit.entity->pair_count = 0;
    return edit_set_point(&e->edit, "origin", place);
}

/* Nodes refer to each other by their indices among the entities, since corners may share a name. */
static bool make_node(map_entity_maker *maker, level_entity *e)
{
    entity_edit *edit = &e->edit;
    const level_entity *next = next_corner(maker, e);
    const double skills[] = {facts_setting(&edit->was, "wait"), facts_setting(&edit->was, "speed")};
    return begin_record(e, edit->was.origin) &&
           edit_set(edit, "classname", text_of(CLASS_PATH_NODE)) &&
           edit_set(edit, "path", maker->paths[first_of_path(maker, e)]) &&
           edit_set_number(edit, "targetname", (double)(e - maker->level->entities)) &&
           (!next || edit_set_number(edit, "target", (double)(next - maker->level->entities))) &&
           set_skills(edit, skills, COUNT_OF(skills));
}

/* A rotating entity's turn, as pan, tilt and roll. The games' "about x" is a roll, and their pitch
 * is a tilt downwards. */
static vec3 turn_of(const entity_facts *facts)
{
    double degrees = facts->family == FAMILY_ROTATING ? 1 : turn_degrees(facts);
    degrees = facts_is_flagged(facts, "reverse") ? -degrees : degrees;
    return facts_is_flagged(facts, "about-x")   ? (vec3){0, 0, degrees}
           : facts_is_flagged(facts, "about-y") ? (vec3){0, -degrees, 0}
                                                : (vec3){degrees, 0, 0};
}

static vec3 travel_of(const entity_facts *facts)
{
    vec3 way = forward_of(slide_angles(facts));
    switch (facts->family) {
    case FAMILY_DOOR:
    case FAMILY_BUTTON:
        return vec3_scale(way, slide_distance(facts));
    case FAMILY_DOOR_SECRET:
        return vec3_scale(way, slide_span(facts, way));
    case FAMILY_LIFT:
        return vec3_along(AXIS_Z, -lift_drop(facts));
    case FAMILY_TRAIN:
        return (vec3){0};
    default:
        return turn_of(facts);
    }
}

static vec3 place_of_mover(const entity_facts *facts)
{
    if (facts->family == FAMILY_TRAIN)
        return train_anchor(facts);
    return facts->family == FAMILY_ROTATING || facts->family == FAMILY_DOOR_ROTATING
               ? facts->origin
               : facts_centre(facts);
}

static bool make_map_entity(map_entity_maker *maker, level_entity *e, output *text)
{
    entity_edit *edit = &e->edit;
    const entity_facts *facts = &edit->was;
    const level_entity *corner = facts->family == FAMILY_TRAIN ? next_corner(maker, e) : NULL;
    slice own = facts_value(facts, "targetname");
    slice name = unique_name(maker, own.length ? own : text_of(facts->meaning->family_name), text);
    vec3 travel = travel_of(facts);
    bool waits = facts->family != FAMILY_LIFT && facts->family != FAMILY_TRAIN &&
                 facts->family != FAMILY_ROTATING;
    const double skills[SKILLS] = {travel.x, travel.y, travel.z, facts_setting(facts, "speed"),
                                   waits ? facts_wait(facts) : 0};
    e->outcome.hides_brushes = true;
    e->outcome.place = place_of_mover(facts);
    e->outcome.file =
        arena_join(map_arena(edit->map), (slice[]){output_text(&maker->prefix), name}, 2);
    slice file = arena_join(map_arena(edit->map), (slice[]){e->outcome.file, text_of(".wmb")}, 2);
    text->length = 0;
    put_identifier(text, text_of(facts->meaning->family_name));
    put_char(text, '\0');
    return name.bytes && e->outcome.file.bytes && file.bytes && !text->failed &&
           begin_record(e, e->outcome.place) &&
           become_model(edit->map, edit->entity, file, text->bytes) &&
           edit_set(edit, "targetname", name) && set_skills(edit, skills, SKILLS) &&
           (!corner || edit_set(edit, "path", maker->paths[first_of_path(maker, corner)]));
}

static bool translate_movers(level_entities *level)
{
    const conversion *c = level->conversion;
    if (!c->replay && !has_destination(c))
        return report_fail(c->report, NOWHERE, "no-folder",
                           "map entities are files beside the output, so they need -o FILE");
    map_entity_maker maker = {level, .parents = calloc(level->count, sizeof(size_t)),
                              .paths = calloc(level->count, sizeof(slice))};
    output text = {0};
    put_level_name(&maker.prefix, c);
    bool ok = maker.parents && maker.paths && !maker.prefix.failed && find_paths(&maker);
    EACH_ENTITY (e, level) {
        const entity_facts *facts = &e->edit.was;
        if (ok && e->is_translatable && family_moves(facts->family) && facts_has_brushes(facts))
            ok = make_map_entity(&maker, e, &text);
        else if (ok && facts->family == FAMILY_CORNER &&
                 maker.paths[first_of_path(&maker, e)].bytes)
            ok = make_node(&maker, e);
    }
    free(maker.parents);
    free(maker.paths);
    table_free(&maker.names);
    table_free(&maker.numbers);
    output_close(&text);
    return output_close(&maker.prefix) && ok;
}

bool make_map_entities(const conversion *c)
{
    return !translates_anew(c) || !c->options->map_entities || !foreign_rules(c) ||
           run_on_level(c, translate_movers);
}

bool show_map_entities_as_before(const conversion *c)
{
    for (size_t i = 0; shows_as_before(c) && i < c->entities->old_count; i++) {
        const mapconv_entity *old = &c->entities->olds[i];
        c->entities->outcomes.items[i].hides_brushes =
            old->brush_count && has_only_noted_brushes(old) && !entity_is(old, "worldspawn");
    }
    return true;
}
