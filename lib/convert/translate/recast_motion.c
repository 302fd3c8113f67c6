#include "convert/translate/recast_motion.h"

#include "games/entities/motion.h"

static bool keep_settings(role *r)
{
    for (const default_row *row = key_defaults; row->name; row++) {
        /* These do not mean the same in every game. */
        if (!row_is_about(row->of, &r->now) || text_is_among(text_of(row->name), "lip wait") ||
            r->now.family == FAMILY_PUSH || r->now.family == FAMILY_HURT)
            continue;
        double wanted = actor_setting(&r->was, row->name);
        if (wanted != 0 && !role_set_setting(r, row->name, wanted))
            return false;
    }
    return true;
}

static bool slide(role *r, angles way, double distance)
{
    return role_set_angles(r, way) &&
           role_set_setting(r, "lip", slide_span(&r->now, forward_of(way)) - distance);
}

static bool slide_clear(role *r, angles way)
{
    return slide(r, way, slide_span(&r->was, forward_of(way)));
}

/* It sinks at a stroke, once it is shot or fired. */
static bool imitate_breakable(role *r)
{
    const double speed = 1000;
    bool can_give_way = actor_setting(&r->was, "health") > 0 || entity_has(r->entity, "targetname");
    return slide_clear(r, (angles){.pitch = 90}) && role_set_wait(r, FOR_EVER) &&
           role_set_setting(r, "speed", speed) &&
           (can_give_way || role_set_setting(r, "health", 1));
}

static bool keep_sliding(role *r)
{
    switch (r->was.family) {
    case FAMILY_DOOR_ROTATING:
        return slide_clear(r, (angles){.pitch = -90}) && role_set_wait(r, actor_wait(&r->was));
    case FAMILY_DOOR_SECRET:
        return slide_clear(r, actor_angles(&r->was)) && role_set_wait(r, FOR_EVER);
    case FAMILY_BREAKABLE:
        return imitate_breakable(r);
    default:
        return slide(r, slide_angles(&r->was), slide_distance(&r->was)) &&
               role_set_wait(r, actor_wait(&r->was));
    }
}

/* It hurts as often as it did, where the game has the choice. */
static bool keep_damage(role *r)
{
    const double tenths = 10;
    uint32_t slow_bit = r->was.game->slow_hurt_bit;
    bool was_quick = slow_bit && !(r->was.flags & slow_bit);
    double damage = actor_setting(&r->was, "dmg");
    slow_bit = r->now.game->slow_hurt_bit;
    return role_set_setting(r, "dmg", was_quick && !slow_bit ? damage * tenths : damage) &&
           role_add_flags(r, was_quick ? 0 : slow_bit);
}

static bool keep_trigger(role *r)
{
    bool waits = r->was.family == FAMILY_TRIGGER && actor_means(&r->now, "multiple") &&
                 !actor_means(&r->was, "change-level");
    return role_set_angles(r, r->was.game->triggers_face ? actor_angles(&r->was) : (angles){0}) &&
           (!waits || role_set_wait(r, actor_wait(&r->was)));
}

bool recast_motion(role *r)
{
    const actor *was = &r->was;
    if (!keep_settings(r))
        return false;
    switch (r->now.family) {
    case FAMILY_DOOR:
    case FAMILY_BUTTON:
        return keep_sliding(r);
    case FAMILY_DOOR_ROTATING:
    case FAMILY_DOOR_SECRET:
        return role_set_angles(r, actor_angles(was)) && role_set_wait(r, actor_wait(was));
    case FAMILY_CORNER:
        return role_set_wait(r, actor_wait(was));
    case FAMILY_LIFT:
        return lift_drop(was) <= 0 || role_set_setting(r, "height", lift_drop(was));
    case FAMILY_TRAIN: /* some games would turn these by an angle that the others clear */
    case FAMILY_WALL:
    case FAMILY_BREAKABLE:
        return role_set_angles(r, (angles){0});
    case FAMILY_TRIGGER:
        return keep_trigger(r);
    case FAMILY_PUSH:
        return role_set_push(r, push_velocity(was));
    case FAMILY_HURT:
        return keep_damage(r);
    default: /* a lamp's angles are its beam's */
        return was->family == FAMILY_LIGHT || role_set_angles(r, actor_angles(was));
    }
}
