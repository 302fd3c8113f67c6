#include "convert/entities/motion.h"

#include "games/entities/motion.h"

static bool keep_settings(entity_edit *r)
{
    for (const default_row *row = r->now.game->tables->defaults; row->name; row++) {
        /* These do not mean the same in every game. */
        if (!row_is_about(row->of, &r->now) || text_is_among(text_of(row->name), "lip wait") ||
            r->now.family == FAMILY_PUSH || r->now.family == FAMILY_HURT)
            continue;
        double wanted = facts_setting(&r->was, row->name);
        if (wanted != 0 && !edit_set_setting(r, row->name, wanted))
            return false;
    }
    return true;
}

static bool slide(entity_edit *r, angles way, double distance)
{
    return edit_set_angles(r, way) &&
           edit_set_setting(r, "lip", slide_span(&r->now, forward_of(way)) - distance);
}

static bool slide_clear(entity_edit *r, angles way)
{
    return slide(r, way, slide_span(&r->was, forward_of(way)));
}

/* It sinks at a stroke, once it is shot or fired. */
static bool imitate_breakable(entity_edit *r)
{
    const double speed = 1000;
    bool can_give_way = facts_setting(&r->was, "health") > 0 || entity_has(r->entity, "targetname");
    return slide_clear(r, (angles){.pitch = 90}) && edit_set_wait(r, FOR_EVER) &&
           edit_set_setting(r, "speed", speed) &&
           (can_give_way || edit_set_setting(r, "health", 1));
}

static bool keep_sliding(entity_edit *r)
{
    switch (r->was.family) {
    case FAMILY_DOOR_ROTATING:
        return slide_clear(r, (angles){.pitch = -90}) && edit_set_wait(r, facts_wait(&r->was));
    case FAMILY_DOOR_SECRET:
        return slide_clear(r, facts_angles(&r->was)) && edit_set_wait(r, FOR_EVER);
    case FAMILY_BREAKABLE:
        return imitate_breakable(r);
    default:
        return slide(r, slide_angles(&r->was), slide_distance(&r->was)) &&
               edit_set_wait(r, facts_wait(&r->was));
    }
}

/* It hurts as often as it did, where the game has the choice. */
static bool keep_damage(entity_edit *r)
{
    const double tenths = 10;
    uint32_t slow_bit = r->was.game->slow_hurt_bit;
    bool was_quick = slow_bit && !(r->was.flags & slow_bit);
    double damage = facts_setting(&r->was, "dmg");
    slow_bit = r->now.game->slow_hurt_bit;
    return edit_set_setting(r, "dmg", was_quick && !slow_bit ? damage * tenths : damage) &&
           edit_add_flags(r, was_quick ? 0 : slow_bit);
}

static bool keep_trigger(entity_edit *r)
{
    bool waits = r->was.family == FAMILY_TRIGGER && facts_means(&r->now, "multiple") &&
                 !facts_means(&r->was, "change-level");
    return edit_set_angles(r, r->was.game->triggers_face ? facts_angles(&r->was) : (angles){0}) &&
           (!waits || edit_set_wait(r, facts_wait(&r->was)));
}

bool translate_motion(entity_edit *r)
{
    const entity_facts *was = &r->was;
    if (!keep_settings(r))
        return false;
    switch (r->now.family) {
    case FAMILY_DOOR:
    case FAMILY_BUTTON:
        return keep_sliding(r);
    case FAMILY_DOOR_ROTATING:
    case FAMILY_DOOR_SECRET:
        return edit_set_angles(r, facts_angles(was)) && edit_set_wait(r, facts_wait(was));
    case FAMILY_CORNER:
        return edit_set_wait(r, facts_wait(was));
    case FAMILY_LIFT:
        return lift_drop(was) <= 0 || edit_set_setting(r, "height", lift_drop(was));
    case FAMILY_TRAIN: /* some games would turn these by an angle that the others clear */
    case FAMILY_WALL:
    case FAMILY_BREAKABLE:
        return edit_set_angles(r, (angles){0});
    case FAMILY_TRIGGER:
        return keep_trigger(r);
    case FAMILY_PUSH:
        return edit_set_push(r, push_velocity(was));
    case FAMILY_HURT:
        return keep_damage(r);
    default: /* a lamp's angles are its beam's */
        return was->family == FAMILY_LIGHT || edit_set_angles(r, facts_angles(was));
    }
}
