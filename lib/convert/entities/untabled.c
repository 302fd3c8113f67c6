/* Entities to or from a game that has no tables. Starts and walls are translated, as the lamps have
 * been, and the rest are named. */
#include "convert/entities/class_counts.h"
#include "convert/entities/steps.h"
#include "games/game.h"
#include "games/lamp.h"
#include "games/meaning.h"

/* How far a start's origin is above the floor. A unit more keeps it clear where to touch is to be
 * stuck. */
static double start_height(const game_rules *game, bool is_target)
{
    bool needs_gap = is_target && (!game->play || game->play->touch_is_solid);
    return (game->play ? -game->play->hull.low.z : 0) + needs_gap;
}

static bool move_start(mapconv_map *map, mapconv_entity *start, const game_rules *from,
                       const game_rules *to)
{
    const char *key = to->play ? to->play->heading_key : to->start_heading_key;
    const double turn[] = {0, entity_angles(start).yaw, 0};
    bool has_three = key && strcmp(key, "angles") == 0;
    vec3 lift = {.z = start_height(to, true) - start_height(from, false)};
    return !key ||
           (entity_set_point(map, start, "origin",
                             vec3_tidy(vec3_add(origin_of(start), lift), 1e-9)) &&
            entity_remove(map, start, has_three ? "angle" : "angles") &&
            entity_set_numbers(map, start, key, has_three ? turn : &turn[1], has_three ? 3 : 1));
}

/* A level that has only the starts of teams or of deathmatch gets a plain one at the first. */
static bool add_start(mapconv_map *map, const mapconv_entity *olds, size_t count,
                      const game_rules *to)
{
    const mapconv_entity *first = olds;
    while (first < olds + count &&
           !text_starts_among(entity_class(first), "info_player_ team_CTF_redplayer"))
        first++;
    if (first == olds + count || first_of_class(map, PLAYER_START) ||
        (to->play && !to->play->needs_start))
        return true;
    mapconv_entity *start = map_add_entity(map, PLAYER_START, map->entities[first - olds].game);
    return start && entity_set_point(map, start, "origin", origin_of(first)) &&
           entity_set_number(map, start, "angle", entity_angles(first).yaw) &&
           move_start(map, start, rules_of(first->game), to);
}

bool translate_without_tables(const conversion *c, mapconv_map *map, const mapconv_entity *olds,
                              size_t count)
{
    static const complaint untranslated = {"is not translated, and goes to",
                                           "are not translated, and go to", " unchanged"};
    const game_rules *to = rules_of(c->target->game);
    class_counts s = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        mapconv_entity *entity = &map->entities[i];
        entity_outcome outcome = outcome_of_entity(c->entities, i);
        if (olds[i].game == c->target->game || outcome.is_settled || outcome.is_left_out)
            continue;
        if (entity_is_start(entity))
            ok = move_start(map, entity, rules_of(olds[i].game), to);
        else if (entity->brush_count &&
                 text_is_among(entity_class(entity), "func_wall func_static"))
            ok = entity_set(map, entity, "classname", text_of(to->wall_class));
        else if (!has_lamp_class(&olds[i]) && !entity_is(entity, "info_null") &&
                 !entity_is(entity, "worldspawn") && !entity_is_scenery(entity) &&
                 !(entity->brush_count && entity_stands_still(entity)))
            ok = count_class(&s, entity_class(entity), entity_place(map, entity));
    }
    return class_counts_finish(&s, c, &untranslated, ok && add_start(map, olds, count, to));
}
