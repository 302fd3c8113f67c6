/* Teleporters, pushes, level changes and secrets, which are one entity in some games and two in
 * others. */
#include "convert/entities/steps.h"
#include "games/entities/motion.h"
#include "games/vocabulary.h"

/* Each is a trigger that fires a helper, in a game that has that. */
static const struct device {
    const char *whole, *helper;
} devices[] = {
    {"change-level", "change-level-helper"},
    {"secret", "secret-helper"},
    {"push", "push-helper"},
};

static counterpart counterpart_in(const level_entities *c, const char *meaning)
{
    return meaning_named(c->to, meaning)->in[c->to->column];
}

/* Only so many namesakes are tried, since each of a thousand triggers may fire a thousand. */
enum {
    MOST_TRIED = 64
};

/* The helper that the trigger fires and can take in, with its kind; or NULL. */
static level_entity *helper_of(level_entities *c, const level_entity *trigger,
                               const struct device **kind)
{
    const entity_facts *a = &trigger->edit.was;
    level_entity *m =
        a->family == FAMILY_TRIGGER && facts_has_brushes(a) ? target_of(c, trigger) : NULL;
    for (size_t tried = 0; m && tried < MOST_TRIED; m = m->namesake, tried++) {
        for (*kind = devices; m->takes_part && *kind < devices + COUNT_OF(devices); ++*kind) {
            counterpart whole = counterpart_in(c, (*kind)->whole);
            bool is_secret = strcmp((*kind)->whole, "secret") == 0;
            if (facts_means(&m->edit.was, (*kind)->helper) && whole.class && !whole.imitates &&
                !counterpart_in(c, (*kind)->helper).class &&
                (!is_secret || facts_wait(a) == FOR_EVER))
                return m;
        }
    }
    return NULL;
}

static void mark_exits(level_entities *c, const level_entity *teleporter)
{
    for (level_entity *m = target_of(c, teleporter); m && !m->edit.is_exit; m = m->namesake) {
        m->edit.is_exit = true;
        if (m->edit.was.family == FAMILY_MARKER && c->to->lifts_by_exit_only)
            m->edit.meaning = meaning_named(c->to, "teleport-exit");
    }
}

void choose_meanings(level_entities *c)
{
    EACH_ENTITY (m, c) {
        entity_edit *r = &m->edit;
        const struct device *kind;
        if (!m->takes_part)
            continue;
        if (r->was.family == FAMILY_TELEPORTER)
            mark_exits(c, m);
        if (helper_of(c, m, &kind))
            r->meaning = meaning_named(c->to, kind->whole);
        /* Mappers use one with a name as a relay. */
        if (r->was.family == FAMILY_TRIGGER && !r->entity->brush_count &&
            c->to->triggers_need_brushes) {
            r->meaning = meaning_named(c->to, "relay");
            note_loss(r, IS_IMITATED, true);
        }
    }
}

/* Of a push that throws at its target, or else pushes its own way. */
static vec3 velocity_of(level_entities *c, const level_entity *push)
{
    const level_entity *aim = target_of(c, push);
    entity_facts as_push = push->edit.was;
    as_push.family = FAMILY_PUSH;
    if (aim)
        return throw_velocity(facts_centre(&as_push), aim->edit.was.origin);
    return facts_has_brushes(&as_push) ? (vec3){0} : push_velocity(&as_push);
}

/* The helper goes once no trigger needs it. What it fired itself, it still fires as a relay. */
static bool take_in_helper(level_entities *c, level_entity *trigger, level_entity *helper,
                           const struct device *kind)
{
    entity_edit *r = &trigger->edit;
    level_entity *first = target_of(c, trigger);
    bool is_push = r->now.family == FAMILY_PUSH;
    bool fires = !is_push && facts_value(&helper->edit.was, "target").length;
    slice next_map = facts_value(&helper->edit.was, "map");
    if (!--first->callers) {
        helper->edit.losses = 0;
        helper->edit.meaning = meaning_named(c->to, "relay");
        helper->outcome.is_left_out = !fires;
    }
    return (first->callers || !fires || translate_by_tables(&helper->edit)) &&
           (fires || first->namesake || edit_remove(r, "target")) &&
           (!is_push || edit_set_push(r, velocity_of(c, helper))) &&
           (strcmp(kind->whole, "change-level") != 0 || !next_map.bytes ||
            edit_set(r, "map", next_map));
}

/* What the trigger fired may be fired by others too, so the helper gets a name of its own. */
static level_entity *split_off_helper(level_entities *c, level_entity *trigger,
                                      const struct device *kind)
{
    entity_edit *r = &trigger->edit;
    slice target = mapconv_value(r->entity, "target");
    slice name = give_new_name(c, r, "target", kind->whole);
    level_entity *helper = add_helper(c, kind->helper, trigger, name);
    if (helper)
        helper->outcome.ruled_as = entity_class(r->was.entity);
    bool fires = target.length && r->was.family != FAMILY_PUSH;
    return helper && (!fires || add_relay(c, trigger, name, target, 0)) ? helper : NULL;
}

static bool split_device(level_entities *c, level_entity *trigger, const struct device *kind)
{
    const double every_frame = 0.1;
    entity_edit *r = &trigger->edit;
    level_entity *helper = split_off_helper(c, trigger, kind);
    slice next_map = facts_value(&r->was, "map");
    if (!helper || r->was.family != FAMILY_PUSH)
        return helper && (!next_map.bytes || edit_set(&helper->edit, "map", next_map)) &&
               edit_remove(r, "map");
    r->losses &= ~(1U << IS_IMITATED); /* a wait can say what its flag for "once" did */
    note_loss(r, IS_IMITATED, r->was.game->push_is_near);
    return edit_set_push(&helper->edit, push_velocity(&r->was)) && edit_remove(r, "speed") &&
           edit_set_angles(r, (angles){0}) &&
           edit_set_wait(r, facts_is_flagged(&r->was, "once") ? FOR_EVER : every_frame);
}

/* Units from a pad's origin down to the floor that it stands on, and up to its trigger's centre. */
static const double pad_depth = 24;
static const double pad_reach = 16;

/* A trigger may reach into the floor, or through it, so the pad goes up until a player can stand
 * on it. */
static bool place_pad(level_entities *c, entity_edit *trigger, vec3 *place)
{
    const double step = 8;
    const box within = trigger->was.bounds;
    bool has_room = false;
    for (int i = 0; !has_room && i < MOST_TRIED && within.low.z + i * step < within.high.z; i++) {
        *place = vec3_add(feet_of(within), vec3_along(AXIS_Z, pad_depth + i * step));
        if (!is_clear(&c->walls, box_grown(box_moved(c->to->hull, *place), -1), &has_room) ||
            (has_room && !is_indoors(&c->walls, *place, &has_room)))
            return false;
    }
    if (has_room)
        return true;
    /* A thin trigger stands against a wall, and is touched from before it. */
    *place = vec3_add(feet_of(within), vec3_along(AXIS_Z, pad_depth));
    if (!is_indoors(&c->walls, *place, &has_room))
        return false;
    note_loss(trigger, LACKS_ROOM, !has_room);
    return has_room || keep_indoors(&c->walls, place);
}

/* The brushes stay as a trigger that fires nothing, for the mapper to see. */
static bool make_pad(level_entities *c, level_entity *trigger)
{
    entity_edit *r = &trigger->edit;
    vec3 place;
    level_entity *pad = place_pad(c, r, &place) ? add_copy(c, trigger) : NULL;
    note_loss(r, IS_IMITATED, true);
    return pad && entity_set_point(r->map, pad->edit.entity, "origin", place) &&
           edit_set_class(r, counterpart_in(c, "multiple").class, r->now.flags) &&
           edit_remove(r, "target") && edit_remove(r, "targetname");
}

static bool fit_teleporter(level_entities *c, level_entity *m)
{
    entity_edit *r = &m->edit;
    if (r->entity->brush_count)
        return r->now.class->has_brushes || !facts_has_brushes(&r->was) || make_pad(c, m);
    if (r->was.class->has_brushes || !r->now.class->has_brushes)
        return true;
    m->outcome.added =
        cube_about(vec3_add(r->was.origin, vec3_along(AXIS_Z, pad_reach)), MEANS_TRIGGER);
    return edit_remove(r, "origin") && edit_set_angles(r, (angles){0});
}

static bool fit_device(level_entities *c, level_entity *m)
{
    const struct device *kind;
    level_entity *helper = helper_of(c, m, &kind);
    if (helper)
        return take_in_helper(c, m, helper, kind);
    for (kind = devices; kind < devices + COUNT_OF(devices); kind++) {
        if (!facts_means(&m->edit.was, kind->whole))
            continue;
        if (counterpart_in(c, kind->helper).class)
            return split_device(c, m, kind);
        if (meaning_named(c->to, kind->helper)->in[m->edit.was.game->column].class &&
            m->edit.now.family == FAMILY_PUSH)
            return edit_set_push(&m->edit, velocity_of(c, m)) && edit_remove(&m->edit, "target");
    }
    return m->edit.now.family != FAMILY_TELEPORTER || fit_teleporter(c, m);
}

bool fit_devices(level_entities *c)
{
    EACH_ENTITY (m, c)
        if (spawns_in_target(m) && !fit_device(c, m))
            return false;
    return true;
}
