#include "convert/translate/translate.h"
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

static bool set_halflife_light(mapconv_map *map, mapconv_entity *entity, const double color[3],
                               double brightness)
{
    const double numbers[] = {round(255 * color[0]), round(255 * color[1]), round(255 * color[2]),
                              brightness};
    return entity_set_numbers(map, entity, "_light", numbers, COUNT_OF(numbers));
}

static bool set_color(mapconv_map *map, mapconv_entity *entity, const char *key,
                      const double color[3])
{
    const double step = 0.5 / 255 / 10;
    double plain[3];
    for (int i = 0; i < 3; i++)
        plain[i] = number_tidy(lesser(color[i], 1), step);
    return (plain[0] == 1 && plain[1] == 1 && plain[2] == 1) ||
           entity_set_numbers(map, entity, key, plain, 3);
}

static bool translate_light(mapconv_map *map, mapconv_entity *entity, mapconv_game game)
{
    light l = light_of(entity);
    bool has_halflife_key = entity_numbers(entity, "_light", (double[3]){0}, 3) == 3;
    if (game == MAPCONV_HALFLIFE)
        return has_halflife_key ||
               (set_halflife_light(map, entity, l.color, l.reach) &&
                entity_remove(map, entity, "light") && entity_remove(map, entity, "_color"));
    if (entity->game != MAPCONV_HALFLIFE || !has_halflife_key)
        return true;
    return entity_set_numbers(map, entity, "light", &l.reach, 1) &&
           set_color(map, entity, "_color", l.color) && entity_remove(map, entity, "_light");
}

bool translate_entity(mapconv_map *map, mapconv_entity *entity, mapconv_game game)
{
    if (entity->game == game)
        return true;
    bool ok = translate_class(map, entity, rules_of(game)) &&
              (!entity_is_light(entity) || translate_light(map, entity, game));
    /* Quake's compilers would take it for a lamp, by its name. */
    if (ok && entity->game == MAPCONV_HALFLIFE && entity_is(entity, "light_environment"))
        ok = entity_set(map, entity, "classname", text_of("info_null"));
    entity->game = game;
    return ok;
}

static const mapconv_entity *first_of_class(const mapconv_map *map, const char *class)
{
    for (size_t i = 0; i < map->entity_count; i++)
        if (entity_is(&map->entities[i], class))
            return &map->entities[i];
    return NULL;
}

/* The entity must stand inside the level, or the level leaks; the player's start is known to. */
static bool add_halflife_sun(mapconv_map *map, const sun *s)
{
    const mapconv_entity *start = first_of_class(map, PLAYER_START);
    slice origin = start ? mapconv_value(start, "origin") : (slice){0};
    mapconv_entity *entities = arena_take(map_arena(map), map->entity_count + 1, sizeof *entities);
    if (!entities)
        return false;
    for (size_t i = 0; map->entities && i < map->entity_count; i++)
        entities[i] = map->entities[i];
    map->entities = entities;
    mapconv_entity *made = &entities[map->entity_count++];
    return entity_create(map, made, "light_environment", MAPCONV_HALFLIFE) &&
           entity_set(map, made, "origin", origin.length ? origin : text_of("0 0 0")) &&
           entity_set_numbers(map, made, "angles", (double[]){0, s->yaw, 0}, 3) &&
           entity_set_numbers(map, made, "pitch", &s->pitch, 1) &&
           set_halflife_light(map, made, s->color, s->brightness);
}

bool translate_sun(mapconv_map *map, mapconv_game game)
{
    mapconv_entity *world = map_world(map);
    const mapconv_entity *environment = first_of_class(map, "light_environment");
    sun s;
    if (!world)
        return true;
    if (game == MAPCONV_HALFLIFE)
        return environment || world->game == game || !sun_of(world, &s) || s.brightness <= 0 ||
               add_halflife_sun(map, &s);
    if (!environment || (environment->game != MAPCONV_HALFLIFE && game != MAPCONV_GAMESTUDIO) ||
        !sun_of(environment, &s))
        return true;
    return entity_set_numbers(map, world, KEY_SUN_BRIGHTNESS, &s.brightness, 1) &&
           entity_set_numbers(map, world, KEY_SUN_DIRECTION, (double[]){s.yaw, s.pitch, 0}, 3) &&
           set_color(map, world, "_sunlight_color", s.color);
}
