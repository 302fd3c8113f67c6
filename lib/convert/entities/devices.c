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

static counterpart counterpart_in(const cast *c, const char *meaning)
{
    return meaning_named(meaning)->in[c->to->column];
}

/* Only so many namesakes are tried, since each of a thousand triggers may fire a thousand. */
enum {
    MOST_TRIED = 64
};

/* The helper that the trigger fires and can take in, with its kind; or NULL. */
static member *helper_of(cast *c, const member *trigger, const struct device **kind)
{
    const actor *a = &trigger->role.was;
    member *m = a->family == FAMILY_TRIGGER && actor_has_brushes(a) ? target_of(c, trigger) : NULL;
    for (size_t tried = 0; m && tried < MOST_TRIED; m = m->namesake, tried++) {
        for (*kind = devices; m->takes_part && *kind < devices + COUNT_OF(devices); ++*kind) {
            counterpart whole = counterpart_in(c, (*kind)->whole);
            bool is_secret = strcmp((*kind)->whole, "secret") == 0;
            if (actor_means(&m->role.was, (*kind)->helper) && whole.class && !whole.imitates &&
                !counterpart_in(c, (*kind)->helper).class &&
                (!is_secret || actor_wait(a) == FOR_EVER))
                return m;
        }
    }
    return NULL;
}

static void mark_exits(cast *c, const member *teleporter)
{
    for (member *m = target_of(c, teleporter); m && !m->role.is_exit; m = m->namesake) {
        m->role.is_exit = true;
        if (m->role.was.family == FAMILY_MARKER && c->to->lifts_by_exit_only)
            m->role.meaning = meaning_named("teleport-exit");
    }
}

void choose_meanings(cast *c)
{
    EACH_MEMBER(m, c)
    {
        role *r = &m->role;
        const struct device *kind;
        if (!m->takes_part)
            continue;
        if (r->was.family == FAMILY_TELEPORTER)
            mark_exits(c, m);
        if (helper_of(c, m, &kind))
            r->meaning = meaning_named(kind->whole);
        /* Mappers use one with a name as a relay. */
        if (r->was.family == FAMILY_TRIGGER && !r->entity->brush_count &&
            c->to->triggers_need_brushes) {
            r->meaning = meaning_named("relay");
            fall_short(r, SHORT_OF_LIKENESS, true);
        }
    }
}

/* Of a push that throws at its target, or else pushes its own way. */
static vec3 velocity_of(cast *c, const member *push)
{
    const member *aim = target_of(c, push);
    actor as_push = push->role.was;
    as_push.family = FAMILY_PUSH;
    if (aim)
        return throw_velocity(actor_centre(&as_push), aim->role.was.origin);
    return actor_has_brushes(&as_push) ? (vec3){0} : push_velocity(&as_push);
}

/* The helper goes once no trigger needs it. What it fired itself, it still fires as a relay. */
static bool take_in_helper(cast *c, member *trigger, member *helper, const struct device *kind)
{
    role *r = &trigger->role;
    member *first = target_of(c, trigger);
    bool is_push = r->now.family == FAMILY_PUSH;
    bool fires = !is_push && actor_value(&helper->role.was, "target").length;
    slice next_map = actor_value(&helper->role.was, "map");
    if (!--first->callers) {
        helper->role.shortfalls = 0;
        helper->role.meaning = meaning_named("relay");
        helper->fate.is_left_out = !fires;
    }
    return (first->callers || !fires || recast(&helper->role)) &&
           (fires || first->namesake || role_remove(r, "target")) &&
           (!is_push || role_set_push(r, velocity_of(c, helper))) &&
           (strcmp(kind->whole, "change-level") != 0 || !next_map.bytes ||
            role_set(r, "map", next_map));
}

/* What the trigger fired may be fired by others too, so the helper gets a name of its own. */
static member *split_off_helper(cast *c, member *trigger, const struct device *kind)
{
    role *r = &trigger->role;
    slice target = mapconv_value(r->entity, "target");
    slice name = give_new_name(c, r, "target", kind->whole);
    member *helper = add_helper(c, kind->helper, trigger, name);
    if (helper)
        helper->fate.ruled_as = entity_class(r->was.entity);
    bool fires = target.length && r->was.family != FAMILY_PUSH;
    return helper && (!fires || add_relay(c, trigger, name, target, 0)) ? helper : NULL;
}

static bool split_device(cast *c, member *trigger, const struct device *kind)
{
    const double every_frame = 0.1;
    role *r = &trigger->role;
    member *helper = split_off_helper(c, trigger, kind);
    slice next_map = actor_value(&r->was, "map");
    if (!helper || r->was.family != FAMILY_PUSH)
        return helper && (!next_map.bytes || role_set(&helper->role, "map", next_map)) &&
               role_remove(r, "map");
    r->shortfalls &= ~(1U << SHORT_OF_LIKENESS); /* a wait can say what its flag for "once" did */
    fall_short(r, SHORT_OF_LIKENESS, r->was.game->push_is_near);
    return role_set_push(&helper->role, push_velocity(&r->was)) && role_remove(r, "speed") &&
           role_set_angles(r, (angles){0}) &&
           role_set_wait(r, actor_is_flagged(&r->was, "once") ? FOR_EVER : every_frame);
}

/* Units from a pad's origin down to the floor that it stands on, and up to its trigger's centre. */
static const double pad_depth = 24;
static const double pad_reach = 16;

/* A trigger may reach into the floor, or through it, so the pad goes up until a player can stand
 * on it. */
static bool place_pad(cast *c, role *trigger, vec3 *place)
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
    fall_short(trigger, SHORT_OF_ROOM, !has_room);
    return has_room || keep_indoors(&c->walls, place);
}

/* The brushes stay as a trigger that fires nothing, for the mapper to see. */
static bool make_pad(cast *c, member *trigger)
{
    role *r = &trigger->role;
    vec3 place;
    member *pad = place_pad(c, r, &place) ? add_copy(c, trigger) : NULL;
    fall_short(r, SHORT_OF_LIKENESS, true);
    return pad && entity_set_point(r->map, pad->role.entity, "origin", place) &&
           role_set_class(r, counterpart_in(c, "multiple").class, r->now.flags) &&
           role_remove(r, "target") && role_remove(r, "targetname");
}

static bool fit_teleporter(cast *c, member *m)
{
    role *r = &m->role;
    if (r->entity->brush_count)
        return r->now.class->has_brushes || !actor_has_brushes(&r->was) || make_pad(c, m);
    if (r->was.class->has_brushes || !r->now.class->has_brushes)
        return true;
    m->fate.added =
        cube_about(vec3_add(r->was.origin, vec3_along(AXIS_Z, pad_reach)), MEANS_TRIGGER);
    return role_remove(r, "origin") && role_set_angles(r, (angles){0});
}

static bool fit_device(cast *c, member *m)
{
    const struct device *kind;
    member *helper = helper_of(c, m, &kind);
    if (helper)
        return take_in_helper(c, m, helper, kind);
    for (kind = devices; kind < devices + COUNT_OF(devices); kind++) {
        if (!actor_means(&m->role.was, kind->whole))
            continue;
        if (counterpart_in(c, kind->helper).class)
            return split_device(c, m, kind);
        if (meaning_named(kind->helper)->in[m->role.was.game->column].class &&
            m->role.now.family == FAMILY_PUSH)
            return role_set_push(&m->role, velocity_of(c, m)) && role_remove(&m->role, "target");
    }
    return m->role.now.family != FAMILY_TELEPORTER || fit_teleporter(c, m);
}

bool fit_devices(cast *c)
{
    EACH_MEMBER(m, c)
    if (plays(m) && !fit_device(c, m))
        return false;
    return true;
}
