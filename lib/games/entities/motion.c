#include "games/entities/motion.h"

#include "games/lamp.h"

vec3 forward_of(angles a)
{
    return aim_of(a.yaw, -a.pitch);
}

static vec3 size_of(const entity_facts *a)
{
    double padding = a->game->size_padding;
    vec3 size = facts_has_brushes(a) ? vec3_sub(a->bounds.high, a->bounds.low) : (vec3){0};
    return vec3_add(size, (vec3){padding, padding, padding});
}

angles slide_angles(const entity_facts *a)
{
    angles own = facts_angles(a);
    bool is_reversed = a->family == FAMILY_DOOR && a->flags & a->game->reverse_bit;
    return is_reversed ? (angles){-own.pitch, fabs(own.pitch) == 90 ? 0 : own.yaw + 180} : own;
}

double slide_span(const entity_facts *a, vec3 way)
{
    double given = a->family == FAMILY_DOOR ? entity_number(a->entity, a->game->span_key, 0) : 0;
    if (!a->game->span_is_signed)
        way = (vec3){fabs(way.x), fabs(way.y), fabs(way.z)};
    return given != 0 ? given : fabs(vec3_dot(way, size_of(a)));
}

double slide_distance(const entity_facts *a)
{
    if (a->family == FAMILY_BUTTON && a->flags & a->game->still_bit)
        return 0;
    return slide_span(a, forward_of(facts_angles(a))) - facts_setting(a, "lip");
}

double facts_wait(const entity_facts *a)
{
    const double longer_than_a_game = 3600;
    if (facts_means(a, "once") || facts_means(a, "secret") ||
        (a->family == FAMILY_DOOR && a->flags & a->game->lock_bits))
        return FOR_EVER;
    double wait = facts_setting(a, "wait");
    /* A game that needs a long wait for that takes one below 0 as none. */
    if (wait < 0)
        return a->game->for_ever > 0 && a->family != FAMILY_TRIGGER ? 0 : FOR_EVER;
    return wait >= longer_than_a_game ? FOR_EVER : wait;
}

double lift_drop(const entity_facts *a)
{
    double margin = a->game->lift_margin;
    margin = a->game->lift_takes_lip ? number_or(a->entity, "lip", margin) : margin;
    return number_or(a->entity, "height", size_of(a).z - margin);
}

double turn_degrees(const entity_facts *a)
{
    const key_row *row = a->game->tables->keys;
    while (row->name && strcmp(row->name, "turn") != 0)
        row++;
    return number_or(a->entity, row->in[a->game->column].key, facts_default(a, "distance"));
}

/* An origin key alone is lost as soon as the train goes to its first corner. */
vec3 train_anchor(const entity_facts *a)
{
    if (a->game->train_anchor == TRAIN_ANCHOR_ORIGIN || !facts_has_brushes(a))
        return a->has_origin_brush ? a->origin : (vec3){0};
    return a->game->train_anchor == TRAIN_ANCHOR_MINS ? a->bounds.low : box_centre(a->bounds);
}

vec3 push_velocity(const entity_facts *a)
{
    const play_rules *game = a->game;
    angles way = facts_angles(a);
    double speed = facts_setting(a, "speed") * game->push_factor;
    if (game->push_needs_angle && way.pitch == 0 && way.yaw == 0 && way.roll == 0)
        return (vec3){0};
    return vec3_scale(forward_of(way),
                      game->push_limit > 0 ? lesser(speed, game->push_limit) : speed);
}

vec3 throw_velocity(vec3 from, vec3 top)
{
    const double gravity = 800;
    vec3 way = vec3_sub(top, from);
    if (way.z <= 0)
        return (vec3){0};
    double seconds = sqrt(2 * way.z / gravity);
    return (vec3){way.x / seconds, way.y / seconds, gravity * seconds};
}
