#include "convert/entities/edit.h"

#include "games/entities/motion.h"
#include "games/lamp.h"

/* Units or seconds that nobody notices, for a key in which 0 would mean the default. */
static const double next_to_nothing = 0.01;

bool edit_set_class(entity_edit *r, const char *class, uint32_t flags)
{
    facts_set_class(&r->now, r->now.game, text_of(class), flags);
    return edit_set(r, "classname", text_of(class)) &&
           (flags == entity_flags(r->entity) ||
            (flags ? entity_set_number(r->map, r->entity, "spawnflags", flags)
                   : edit_remove(r, "spawnflags")));
}

bool edit_set_setting(entity_edit *r, const char *key, double wanted)
{
    double usual = facts_default(&r->now, key);
    wanted = number_tidy(wanted, next_to_nothing / 10);
    if (wanted == 0 && usual != 0 && !(r->now.game->has_zero_lip && strcmp(key, "lip") == 0))
        wanted = next_to_nothing;
    return entity_number(r->entity, key, usual) == wanted ||
           entity_set_number(r->map, r->entity, key, wanted);
}

static bool same_angles(angles a, angles b)
{
    return a.pitch == b.pitch && a.yaw == b.yaw && a.roll == b.roll;
}

static bool write_angles(entity_edit *r, const char *key, angles a)
{
    bool is_upright = fabs(a.pitch) == 90 && box_is_empty(facts_body(&r->now, true));
    bool is_one = strcmp(key, "angle") == 0 && a.roll == 0 && (a.pitch == 0 || is_upright);
    const char *used = is_one || strcmp(key, "angle") != 0 ? key : "angles";
    const char *const all[] = {"angle", "angles", r->was.game->view_key};
    for (size_t i = 0; i < COUNT_OF(all) - !facts_means(&r->now, "intermission"); i++)
        if (!entity_rename(r->map, r->entity, all[i], used))
            return false;
    if (same_angles(a, (angles){0}))
        return edit_remove(r, used);
    return is_one ? entity_set_number(r->map, r->entity, used,
                                      !is_upright   ? a.yaw
                                      : a.pitch < 0 ? -1
                                                    : -2)
                  : entity_set_point(r->map, r->entity, used, (vec3){a.pitch, a.yaw, a.roll});
}

bool edit_set_angles(entity_edit *r, angles wanted)
{
    const play_rules *game = r->now.game;
    bool is_view = facts_means(&r->now, "intermission");
    const char *key = is_view ? game->view_key : game->heading_key;
    bool is_usual = strcmp(key, is_view ? r->was.game->view_key : r->was.game->heading_key) == 0 ||
                    same_angles(wanted, (angles){0});
    return (is_usual && same_angles(facts_angles(&r->now), wanted)) || write_angles(r, key, wanted);
}

bool edit_set_wait(entity_edit *r, double wanted)
{
    const double shortest = 0.1; /* a frame of the game */
    if (wanted != FOR_EVER)
        return edit_set_setting(
            r, "wait", wanted == 0 && facts_default(&r->now, "wait") != 0 ? shortest : wanted);
    return facts_wait(&r->now) == FOR_EVER ||
           edit_set_setting(r, "wait",
                            r->now.family == FAMILY_TRIGGER ? -1 : r->now.game->for_ever);
}

bool edit_set_push(entity_edit *r, vec3 velocity)
{
    const play_rules *game = r->now.game;
    double speed = vec3_length(velocity);
    angles way = speed > 0 ? angles_of(velocity) : (angles){0};
    way.pitch = -way.pitch;
    way.yaw = game->push_needs_angle && same_angles(way, (angles){0}) ? 360 : way.yaw;
    note_loss(r, IS_IMITATED,
              game->push_is_near || r->was.game->push_is_near ||
                  (game->push_limit > 0 && speed > game->push_limit + 1));
    return edit_set_angles(r, way) &&
           edit_set_setting(r, "speed", greater(speed / game->push_factor, next_to_nothing));
}
