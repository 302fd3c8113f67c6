/* What the games' rules for lamps have in common. Each game's own rules are in games/rows/. */
#include "games/lamp.h"

#include "games/rows.h"

/* A light_environment is read by Half-Life's rules, whatever the game of its map. */
lamp lamp_of(const mapconv_entity *entity, const vec3 *to_target)
{
    const lamp_rules *rules =
        entity_is(entity, SUN_CLASS) ? &halflife_lamps : rules_of(entity->game)->lamps;
    return rules->read(entity, to_target);
}

bool has_lamp_class(const mapconv_entity *entity)
{
    return text_starts_like(entity_class(entity), "light");
}

vec3 aim_of(double yaw, double pitch)
{
    vec2 round = direction_of(yaw);
    vec2 up = direction_of(pitch);
    return (vec3){round.a * up.a, round.b * up.a, up.b};
}

angles angles_of(vec3 aim)
{
    const double unseen = 1e-4;
    double pitch = degrees_of((vec2){sqrt(aim.x * aim.x + aim.y * aim.y), aim.z});
    return (angles){.pitch = number_tidy(pitch > 180 ? pitch - 360 : pitch, unseen),
                    .yaw = number_tidy(degrees_of((vec2){aim.x, aim.y}), unseen)};
}

vec3 aim_of_angle(double yaw, double pitch)
{
    return yaw == -1 || yaw == -2 ? aim_of(0, yaw == -1 ? 90 : -90) : aim_of(yaw, pitch);
}

double number_or(const mapconv_entity *entity, const char *key, double otherwise)
{
    double number = entity_number(entity, key, 0);
    return number != 0 ? number : otherwise;
}

static double largest_part(const double color[3])
{
    return greater(color[0], greater(color[1], color[2]));
}

lamp lamp_of_full_color(const mapconv_entity *entity, const char *key, const char *other_key)
{
    lamp l = {LAMP_POINT};
    double largest = entity_numbers(entity, "_color", l.color, 3) == 3 ? largest_part(l.color) : 0;
    for (int i = 0; i < 3; i++)
        l.color[i] = largest > 0 ? l.color[i] / largest : 1;
    l.reach = l.strength = number_or(entity, key, number_or(entity, other_key, USUAL_REACH));
    return l;
}

/* A dark lamp is written with a strength of 1, since 0 would mean the default. */
bool set_plain_light(mapconv_map *map, mapconv_entity *entity, const lamp *l)
{
    const double dark = 1;
    return entity_set_numbers(map, entity, "light", l->strength != 0 ? &l->strength : &dark, 1) &&
           entity_remove(map, entity, "_light") && entity_remove(map, entity, "_color") &&
           entity_set_color(map, entity, "_color", l->color);
}

bool set_light_of_full_color(mapconv_map *map, mapconv_entity *entity, const lamp *l)
{
    lamp full = *l;
    double largest = largest_part(l->color);
    for (int i = 0; i < 3; i++)
        full.color[i] = largest > 0 ? l->color[i] / largest : 1;
    full.strength = number_tidy(l->strength * largest, fabs(l->strength * largest) / 1000);
    return set_plain_light(map, entity, &full);
}

bool clear_beam(mapconv_map *map, mapconv_entity *entity, const char *class)
{
    static const char *const keys[] = {"angle", "angles", "pitch",      "mangle",
                                       "_cone", "_cone2", "_softangle", "radius",
                                       "_sun",  "_sky",   "_surface"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (!entity_remove(map, entity, keys[i]))
            return false;
    bool keeps_class =
        has_lamp_class(entity) &&
        !text_is_among(entity_class(entity),
                       "light_spot light_environment light_surface light_shadow light_bounce");
    return (keeps_class && strcmp(class, "light") == 0) ||
           entity_set(map, entity, "classname", text_of(class));
}

bool index_names(table *names, const mapconv_map *map)
{
    for (size_t i = 0; i < map->entity_count; i++) {
        slice name = mapconv_value(&map->entities[i], "targetname");
        table_entry *entry = name.length ? table_add(names, name) : &(table_entry){0};
        if (!entry)
            return false;
        entry->value = entry->value ? entry->value : i + 1;
    }
    return true;
}

const vec3 *way_to_target(const table *names, const mapconv_map *map, const mapconv_entity *entity,
                          vec3 *way)
{
    size_t number = table_get(names, mapconv_value(entity, "target"));
    vec3 from;
    vec3 to;
    if (!number)
        return NULL;
    entity_origin(entity, &from);
    entity_origin(&map->entities[number - 1], &to);
    *way = vec3_sub(to, from);
    return way;
}
