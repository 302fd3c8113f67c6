#include "convert/translate/entity.h"

#include "games/light.h"
#include "games/meaning.h"

/* A game that says detail and passable with flags knows none of Quake's classes for them. */
static bool translate_class(mapconv_map *map, mapconv_entity *entity, const game_rules *game)
{
    unsigned meaning = class_says(entity_meaning(entity));
    if (!meaning || game->speech == SPEAKS_BY_BLOCK)
        return true;
    if (!game->detail_class)
        return entity_set(map, entity, "classname", text_of("func_group"));
    return meaning != (MEANS_DETAIL | MEANS_PASSABLE) ||
           entity_set(map, entity, "classname", text_of(game->passable_detail_class));
}

bool translate_entity(mapconv_map *map, mapconv_entity *entity, mapconv_game game)
{
    const game_rules *from = rules_of(entity->game);
    const game_rules *to = rules_of(game);
    entity->game = game;
    return from == to ||
           (translate_class(map, entity, to) && (!from->leave || from->leave(map, entity)) &&
            (!to->enter || to->enter(map, entity)));
}

/* The entity must stand inside the level, or the level leaks; the player's start is known to. */
static bool add_sun(mapconv_map *map, mapconv_game game, const sun *s)
{
    const mapconv_entity *start = first_of_class(map, PLAYER_START);
    slice origin = start ? mapconv_value(start, "origin") : (slice){0};
    mapconv_entity *made = map_add_entity(map, rules_of(game)->sun_class, game);
    return made && entity_set(map, made, "origin", origin.length ? origin : text_of("0 0 0")) &&
           rules_of(game)->set_sun(map, made, s);
}

bool give_world_its_sun(mapconv_map *map, mapconv_entity *world)
{
    const mapconv_entity *environment = first_of_class(map, SUN_CLASS);
    sun s;
    return !environment || !sun_of(environment, &s) ||
           (entity_set_numbers(map, world, KEY_SUN_BRIGHTNESS, &s.brightness, 1) &&
            entity_set_numbers(map, world, KEY_SUN_DIRECTION, (double[]){s.yaw, s.pitch, 0}, 3) &&
            entity_set_color(map, world, "_sunlight_color", s.color));
}

bool translate_sun(mapconv_map *map, mapconv_game game)
{
    mapconv_entity *world = map_world(map);
    const mapconv_entity *environment = first_of_class(map, SUN_CLASS);
    sun s;
    if (!world)
        return true;
    if (rules_of(game)->sun_class)
        return environment || world->game == game || !sun_of(world, &s) || s.brightness <= 0 ||
               add_sun(map, game, &s);
    return !environment || !rules_of(environment->game)->sun_class ||
           give_world_its_sun(map, world);
}
