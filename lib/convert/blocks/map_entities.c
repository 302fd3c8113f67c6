/* In GameStudio only a map entity can move, which is a level of its own. Its action is the user's
 * script, and reads what it needs from its skills. doc/gamestudio.md lists those. */
#include "games/gamestudio.h"

#include "convert/blocks/steps.h"
#include "convert/entities/entities.h"
#include "convert/entities/steps.h"
#include "convert/textures/destination.h"
#include "convert/textures/steps.h"
#include "games/entities/motion.h"
#include "games/game.h"
#include "games/records.h"

enum {
    LONGEST_STEM = 26,  /* of a file's name, which has 30 characters with its extension */
    LONGEST_LEVEL = 16, /* of that, for the level's own name */
    DIGITS = 4,         /* names that differ only in so many last characters are numbered as one */
    SKILLS = 5,
};

typedef struct stage {
    level_entities *level_entities;
    output level;         /* how each file's name starts */
    table names, numbers; /* in lower case: those that are taken, and the latest for each stem */
    size_t *leaders;      /* for each corner, on the way to the first of its path */
    slice *paths;         /* for each first corner */
} stage;

static void put_identifier(output *out, slice text)
{
    for (size_t i = 0; i < text.length; i++) {
        char c = lower_case(text.bytes[i]);
        put_char(out, (char)(is_digit(c) || (c >= 'a' && c <= 'z') ? text.bytes[i] : '_'));
    }
}

/* The level's name in the files of its map entities, by the first entity that is still named as it
 * was made. Null text if none is. */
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

/* A long name keeps a hash of itself, so that two levels in one folder do not share files. */
static void put_level_name(output *out, const conversion *c)
{
    slice earlier = c->replay ? level_name_in(c->replay->saved) : (slice){0};
    output stem = {0};
    if (c->replay)
        put_text(&stem, earlier.length ? earlier : stem_of(container_of(c->replay->saved)));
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

static table_entry *entry_of(stage *s, table *t, slice name)
{
    output *key = &s->level_entities->key;
    key->length = 0;
    put_lower_case(key, name);
    return key->failed ? NULL : table_add(t, output_text(key));
}

/* It is numbered if need be. Null text when memory has run out. */
static slice unique_name(stage *s, slice wanted, output *name)
{
    size_t longest = rules_of(s->level_entities->conversion->target->game)->entity_name_length;
    size_t most =
        LONGEST_STEM - s->level.length < longest ? LONGEST_STEM - s->level.length : longest;
    char suffix[32] = "";
    for (;;) {
        name->length = 0;
        put_identifier(name, text_head(wanted, most - strlen(suffix)));
        size_t stem = name->length < most - DIGITS ? name->length : most - DIGITS;
        put(name, suffix);
        table_entry *entry = name->failed ? NULL : entry_of(s, &s->names, output_text(name));
        if (entry && !entry->value++)
            return arena_text(map_arena(s->level_entities->conversion->map), output_text(name));
        entry = entry ? entry_of(s, &s->numbers, text_head(output_text(name), stem)) : NULL;
        if (!entry)
            return (slice){0};
        snprintf(suffix, sizeof suffix, "_%zu", ++entry->value + 1);
    }
}

static size_t first_of_path(const stage *s, const level_entity *corner)
{
    size_t at = (size_t)(corner - s->level_entities->entities);
    while (s->leaders[at] != at)
        at = s->leaders[at] = s->leaders[s->leaders[at]];
    return at;
}

static level_entity *next_corner(stage *s, const level_entity *m)
{
    level_entity *next = m->takes_part ? corner_after(s->level_entities, m) : NULL;
    return next && next->takes_part && next != m ? next : NULL;
}

static bool name_path_of(stage *s, const level_entity *corner)
{
    slice *name = &s->paths[first_of_path(s, corner)];
    *name = name->bytes ? *name : new_name(s->level_entities, "path");
    return name->bytes != NULL;
}

/* A corner on its own is a path only if a train starts at it. */
static bool find_paths(stage *s)
{
    for (size_t i = 0; i < s->level_entities->count; i++)
        s->leaders[i] = i;
    EACH_ENTITY (m, s->level_entities)
        if (m->edit.was.family == FAMILY_CORNER && next_corner(s, m))
            s->leaders[first_of_path(s, next_corner(s, m))] = first_of_path(s, m);
    EACH_ENTITY (m, s->level_entities) {
        family f = m->edit.was.family;
        if ((f == FAMILY_CORNER || f == FAMILY_TRAIN) && next_corner(s, m) &&
            !name_path_of(s, next_corner(s, m)))
            return false;
    }
    return true;
}

static bool set_skills(entity_edit *r, const double *skills, size_t count)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        char key[32];
        snprintf(key, sizeof key, "skill%zu", i + 1);
        ok = skills[i] == 0 ||
             entity_set_number(r->map, r->entity, key, number_tidy(skills[i], 1e-4));
    }
    return ok;
}

/* Its own keys would be taken for a record's. */
static bool begin_record(level_entity *m, vec3 place)
{
    m->outcome.is_settled = true;
    m->edit.entity->pair_count = 0;
    return entity_set_point(m->edit.map, m->edit.entity, "origin", place);
}

/* Nodes know each other by their numbers among the entities, since corners may share a name. */
static bool make_node(stage *s, level_entity *m)
{
    entity_edit *r = &m->edit;
    const level_entity *next = next_corner(s, m);
    const double skills[] = {facts_setting(&r->was, "wait"), facts_setting(&r->was, "speed")};
    return begin_record(m, r->was.origin) && edit_set(r, "classname", text_of(CLASS_PATH_NODE)) &&
           edit_set(r, "path", s->paths[first_of_path(s, m)]) &&
           entity_set_number(r->map, r->entity, "targetname",
                             (double)(m - s->level_entities->entities)) &&
           (!next || entity_set_number(r->map, r->entity, "target",
                                       (double)(next - s->level_entities->entities))) &&
           set_skills(r, skills, COUNT_OF(skills));
}

/* As pan, tilt and roll. The games' "about x" is a roll, and their pitch is a tilt downwards. */
static vec3 turn_of(const entity_facts *a)
{
    double degrees = a->family == FAMILY_ROTATING ? 1 : turn_degrees(a);
    degrees = facts_is_flagged(a, "reverse") ? -degrees : degrees;
    return facts_is_flagged(a, "about-x")   ? (vec3){0, 0, degrees}
           : facts_is_flagged(a, "about-y") ? (vec3){0, -degrees, 0}
                                            : (vec3){degrees, 0, 0};
}

static vec3 travel_of(const entity_facts *a)
{
    vec3 way = forward_of(slide_angles(a));
    switch (a->family) {
    case FAMILY_DOOR:
    case FAMILY_BUTTON:
        return vec3_scale(way, slide_distance(a));
    case FAMILY_DOOR_SECRET:
        return vec3_scale(way, slide_span(a, way));
    case FAMILY_LIFT:
        return vec3_along(AXIS_Z, -lift_drop(a));
    case FAMILY_TRAIN:
        return (vec3){0};
    default:
        return turn_of(a);
    }
}

static vec3 place_of_mover(const entity_facts *a)
{
    if (a->family == FAMILY_TRAIN)
        return train_anchor(a);
    return a->family == FAMILY_ROTATING || a->family == FAMILY_DOOR_ROTATING ? a->origin
                                                                             : facts_centre(a);
}

static bool make_map_entity(stage *s, level_entity *m, output *text)
{
    entity_edit *r = &m->edit;
    const entity_facts *a = &r->was;
    const level_entity *corner = a->family == FAMILY_TRAIN ? next_corner(s, m) : NULL;
    slice own = facts_value(a, "targetname");
    slice name = unique_name(s, own.length ? own : text_of(a->meaning->family_name), text);
    vec3 travel = travel_of(a);
    bool waits =
        a->family != FAMILY_LIFT && a->family != FAMILY_TRAIN && a->family != FAMILY_ROTATING;
    const double skills[SKILLS] = {travel.x, travel.y, travel.z, facts_setting(a, "speed"),
                                   waits ? facts_wait(a) : 0};
    m->outcome.hides_brushes = true;
    m->outcome.place = place_of_mover(a);
    m->outcome.file = arena_join(map_arena(r->map), (slice[]){output_text(&s->level), name}, 2);
    slice file = arena_join(map_arena(r->map), (slice[]){m->outcome.file, text_of(".wmb")}, 2);
    text->length = 0;
    put_identifier(text, text_of(a->meaning->family_name));
    put_char(text, '\0');
    return name.bytes && m->outcome.file.bytes && file.bytes && !text->failed &&
           begin_record(m, m->outcome.place) &&
           become_model(r->map, r->entity, file, text->bytes) && edit_set(r, "targetname", name) &&
           set_skills(r, skills, SKILLS) &&
           (!corner || edit_set(r, "path", s->paths[first_of_path(s, corner)]));
}

static bool translate_movers(level_entities *c)
{
    const conversion *v = c->conversion;
    if (!v->replay && !has_destination(v))
        return report_fail(v->report, NOWHERE, "no-folder",
                           "map entities are files beside the output, so they need -o FILE");
    stage s = {c, .leaders = calloc(c->count, sizeof(size_t)),
               .paths = calloc(c->count, sizeof(slice))};
    output text = {0};
    put_level_name(&s.level, v);
    bool ok = s.leaders && s.paths && !s.level.failed && find_paths(&s);
    EACH_ENTITY (m, c) {
        const entity_facts *a = &m->edit.was;
        if (ok && m->takes_part && family_moves(a->family) && facts_has_brushes(a))
            ok = make_map_entity(&s, m, &text);
        else if (ok && a->family == FAMILY_CORNER && s.paths[first_of_path(&s, m)].bytes)
            ok = make_node(&s, m);
    }
    free(s.leaders);
    free(s.paths);
    table_free(&s.names);
    table_free(&s.numbers);
    output_close(&text);
    return output_close(&s.level) && ok;
}

bool make_map_entities(const conversion *c)
{
    return !translates_anew(c) || !c->options->map_entities || !play_in(c, c->home->game) ||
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
