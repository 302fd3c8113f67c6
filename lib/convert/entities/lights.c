/* Translates lamps by what they do, and not key by key.
 *
 * Each entity is read by its own game's lamp_rules, which gives a colour, a strength and a beam. It
 * is then read by the target's rules, and keys are written only where the two results differ
 * visibly. A game that aims spotlights only by their targets gets an info_null for each. The sun is
 * a lamp in some games and keys of worldspawn in others, and moves between the two. */
#include "convert/entities/lights.h"

#include "convert/translate/host.h"
#include "games/game.h"
#include "games/lamp.h"

/* Units from a lamp to the target that is added for it. A target outside the level would make the
 * level leak, and few walls are thinner than this. */
static const double target_distance = 8;

typedef struct lighting {
    mapconv_map *map;
    mapconv_game game;
    const lamp_rules *rules;
    table names; /* for each targetname, the index of its first entity, plus 1 */
    size_t targets_added;
    bool has_sun;
} lighting;

static bool add_target(lighting *l, size_t index, vec3 aim, vec3 *way)
{
    char name[32];
    do
        snprintf(name, sizeof name, "aim%zu", ++l->targets_added);
    while (table_get(&l->names, text_of(name)));
    vec3 at;
    entity_origin(&l->map->entities[index], &at);
    *way = vec3_tidy(vec3_scale(aim, target_distance / vec3_length(aim)), 0.005);
    at = vec3_add(at, *way);
    mapconv_entity *target = map_add_entity(l->map, "info_null", l->game);
    return target && entity_set_point(l->map, target, "origin", at) &&
           entity_set(l->map, target, "targetname", text_of(name)) &&
           entity_set(l->map, &l->map->entities[index], "target", text_of(name));
}

static bool same_light(const lamp *a, const lamp *b)
{
    const double unseen = 0.005; /* a share of the brightest part; Half-Life has 255 steps */
    double worst = 0;
    double brightest = 0;
    for (int i = 0; i < 3; i++) {
        worst = greater(worst, fabs(a->color[i] * a->strength - b->color[i] * b->strength));
        brightest = greater(brightest, fabs(a->color[i] * a->strength));
    }
    return worst <= unseen * brightest;
}

static bool same_beam(const lamp *a, const lamp *b)
{
    const double unseen = 0.1; /* degrees */
    double turn =
        degrees_of((vec2){vec3_dot(a->aim, b->aim), vec3_length(vec3_cross(a->aim, b->aim))});
    return a->kind == b->kind && (a->kind == LAMP_POINT || turn < unseen) &&
           (a->kind != LAMP_SPOT || fabs(a->outer - b->outer) < unseen);
}

/* Sets the entity's keys so that the target's light compiler makes the wanted lamp of it. */
static bool set_lamp(lighting *l, size_t index, lamp wanted)
{
    const lamp_rules *rules = l->rules;
    vec3 way;
    const vec3 *to_target = way_to_target(&l->names, l->map, &l->map->entities[index], &way);
    wanted.strength = rules->takes_reach ? wanted.reach : wanted.strength;
    wanted.inner = number_tidy(wanted.inner, 0.005);
    wanted.outer = number_tidy(wanted.outer, 0.005);
    lamp now = rules->read(&l->map->entities[index], to_target);
    if (rules->set_beam && !same_beam(&wanted, &now)) {
        bool needs_target = rules->aims_by_target && wanted.kind != LAMP_POINT && !to_target;
        if ((needs_target && !add_target(l, index, wanted.aim, &way)) ||
            !rules->set_beam(l->map, &l->map->entities[index], &wanted,
                             to_target = needs_target ? &way : to_target))
            return false;
        now = rules->read(&l->map->entities[index], to_target);
    }
    mapconv_entity *entity = &l->map->entities[index];
    bool says_zero = entity_number(entity, "light", 1) == 0; /* a reader would take this as dark */
    bool lacks_key = rules->own_key && !entity_has(entity, rules->own_key);
    return (same_light(&wanted, &now) && !says_zero && !lacks_key) ||
           rules->set_light(l->map, entity, &wanted);
}

static bool set_world_sun(mapconv_map *map, const lamp *s)
{
    mapconv_entity *world = map_world(map);
    angles aim = angles_of(s->aim);
    return !world || (entity_set_number(map, world, KEY_SUN_BRIGHTNESS, s->strength) &&
                      entity_set_numbers(map, world, KEY_SUN_DIRECTION,
                                         (double[]){aim.yaw, aim.pitch, 0}, 3) &&
                      entity_set_color(map, world, "_sunlight_color", s->color));
}

static bool translate_lamp(lighting *l, size_t index)
{
    mapconv_entity *entity = &l->map->entities[index];
    vec3 way;
    const vec3 *to_target = way_to_target(&l->names, l->map, entity, &way);
    lamp was = lamp_of(entity, to_target);
    bool first_sun = was.kind == LAMP_SUN && !l->has_sun;
    l->has_sun |= first_sun;
    if (rules_of(entity->game)->lamps == l->rules)
        return true;
    /* In a game without beams, the base rules read a lamp from any game's keys. */
    if (l->rules->set_beam && !translate_host(l->map, entity, l->game))
        return false;
    lamp_kind now = l->rules->read(entity, to_target).kind;
    bool sun_leaves = was.kind == LAMP_SUN && now != LAMP_SUN && l->rules->has_world_sun;
    if (was.kind != LAMP_NONE && !sun_leaves)
        return set_lamp(l, index, was);
    /* Compilers take any class that starts with "light" for a lamp. */
    return (now == LAMP_NONE || entity_set(l->map, entity, "classname", text_of("info_null"))) &&
           (!first_sun || set_world_sun(l->map, &was));
}

/* An origin for an added sun. An entity outside the level would make the level leak, and a player's
 * start is known to be inside. */
static slice some_start(const mapconv_map *map)
{
    const mapconv_entity *start = first_of_class(map, PLAYER_START);
    for (size_t i = 0; !start && i < map->entity_count; i++)
        if (text_starts_among(entity_class(&map->entities[i]), "info_player_ team_CTF_"))
            start = &map->entities[i];
    slice origin = mapconv_value(start, "origin");
    return origin.length ? origin : text_of("0 0 0");
}

/* The sun in the keys of a world, as a lamp. Its kind is LAMP_NONE if there is no such sun. */
static lamp sun_in(const mapconv_entity *world)
{
    sun s;
    if (!world || !rules_of(world->game)->lamps->has_world_sun || !sun_of(world, &s) ||
        s.brightness <= 0)
        return (lamp){LAMP_NONE};
    return (lamp){LAMP_SUN,
                  {s.color[0], s.color[1], s.color[2]},
                  s.brightness,
                  s.brightness,
                  aim_of(s.yaw, s.pitch)};
}

static bool add_sun(lighting *l, lamp wanted)
{
    if (l->has_sun || l->rules->has_world_sun || wanted.kind == LAMP_NONE)
        return true;
    slice origin = some_start(l->map);
    mapconv_entity *made = map_add_entity(l->map, "light", l->game);
    return made && entity_set(l->map, made, "origin", origin) &&
           set_lamp(l, l->map->entity_count - 1, wanted);
}

bool translate_lights(mapconv_map *map, mapconv_game game)
{
    lighting l = {map, game, rules_of(game)->lamps};
    size_t count = map->entity_count;
    bool ok = index_names(&l.names, map);
    for (size_t i = 0; ok && i < count; i++)
        ok = !has_lamp_class(&map->entities[i]) || translate_lamp(&l, i);
    ok = ok && add_sun(&l, sun_in(map_world(map)));
    table_free(&l.names);
    return ok;
}

bool world_has_sun(const mapconv_entity *entity)
{
    return entity_is(entity, "worldspawn") && sun_in(entity).kind == LAMP_SUN;
}

bool world_sun_differs(const mapconv_entity *was, const mapconv_entity *now)
{
    if (!entity_is(now, "worldspawn"))
        return false;
    const lamp suns[] = {sun_in(was), sun_in(now)};
    return !same_light(&suns[0], &suns[1]) || !same_beam(&suns[0], &suns[1]);
}

/* A sun that is to shine another way needs another target. */
static bool edit_if_sun(lighting *l, size_t index, lamp wanted)
{
    mapconv_entity *entity = &l->map->entities[index];
    vec3 way;
    lamp was = lamp_of(entity, way_to_target(&l->names, l->map, entity, &way));
    l->has_sun = entity->game == l->game && was.kind == LAMP_SUN;
    if (!l->has_sun)
        return true;
    if (wanted.kind == LAMP_NONE)
        return entity_set(l->map, entity, "classname", text_of("info_null"));
    return (same_beam(&was, &wanted) || entity_remove(l->map, entity, "target")) &&
           set_lamp(l, index, wanted);
}

bool translate_sun_edit(mapconv_map *map, const mapconv_entity *world, mapconv_game game)
{
    lighting l = {map, game, rules_of(game)->lamps};
    if (l.rules->has_world_sun)
        return true;
    bool ok = index_names(&l.names, map);
    for (size_t i = 0; ok && !l.has_sun && i < map->entity_count; i++)
        ok = !has_lamp_class(&map->entities[i]) || edit_if_sun(&l, i, sun_in(world));
    ok = ok && add_sun(&l, sun_in(world));
    table_free(&l.names);
    return ok;
}

static double brightness_of(const lamp *l)
{
    return l->strength * greater(l->color[0], greater(l->color[1], l->color[2]));
}

/* Two games may measure strength differently, so an edit changes the strength in proportion. */
static lamp edited_lamp(lamp own, const lamp *was, const lamp *now)
{
    lamp wanted = same_beam(was, now) ? own : *now;
    const lamp *lit = same_light(was, now) ? &own : now;
    double factor =
        lit == now && brightness_of(was) != 0 ? brightness_of(&own) / brightness_of(was) : 1;
    memcpy(wanted.color, lit->color, sizeof wanted.color);
    wanted.strength = lit->strength * factor;
    return wanted;
}

/* If only the port's lamp has a target, the port added that target to aim the lamp. */
bool translate_lamp_edit(mapconv_map *map, mapconv_entity *entity, const mapconv_entity *before,
                         const mapconv_entity *was, const mapconv_entity *now)
{
    const lamp_rules *rules = rules_of(entity->game)->lamps;
    lamp own = lamp_of(before, NULL);
    if (own.kind == LAMP_NONE || !has_lamp_class(was) || !has_lamp_class(now))
        return true;
    vec3 way = vec3_scale(own.aim, target_distance / greater(vec3_length(own.aim), 1e-9));
    bool is_aimed = entity_has(was, "target") && !entity_has(before, "target");
    lamp shown[] = {lamp_of(was, is_aimed ? &way : NULL), lamp_of(now, is_aimed ? &way : NULL)};
    lamp wanted = edited_lamp(own, &shown[0], &shown[1]);
    lamp is = lamp_of(entity, NULL);
    return (same_light(&wanted, &is) || rules->set_light(map, entity, &wanted)) &&
           (same_beam(&wanted, &is) || !rules->set_beam || rules->aims_by_target ||
            rules->set_beam(map, entity, &wanted, NULL));
}
