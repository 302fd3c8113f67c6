#include "games/light.h"
#include "games/rows.h"

/* Its compiler looks only at the start of a name. The whole names are the ones to write. */
static const name_rule names[] = {
    {"sky", MATCH_WHOLE, MEANS_SKY},
    {"clip", MATCH_WHOLE, MEANS_CLIP},
    {"null", MATCH_WHOLE, MEANS_NODRAW},
    {"hint", MATCH_WHOLE, MEANS_HINT},
    {"skip", MATCH_WHOLE, MEANS_SKIP},
    {"origin", MATCH_WHOLE, MEANS_ORIGIN},
    {"contentwater", MATCH_WHOLE, MEANS_WATER | MEANS_NODRAW},
    {"sky", MATCH_START, MEANS_SKY},
    {"env_sky", MATCH_START, MEANS_SKY},
    {"!lava", MATCH_START, MEANS_LAVA},
    {"!slime", MATCH_START, MEANS_SLIME},
    {"!water", MATCH_START, MEANS_WATER},
    {"!cur_", MATCH_START, MEANS_WATER | MEANS_MORE},
    {"!", MATCH_START, MEANS_WATER},
    {"cliphull", MATCH_START, MEANS_CLIP | MEANS_MORE},
    {"clip", MATCH_START, MEANS_CLIP},
    {"noclip", MATCH_START, MEANS_UNSEEN_TOOL},
    {"nullnoclip", MATCH_START, MEANS_UNSEEN_TOOL},
    {"contentempty", MATCH_START, MEANS_UNSEEN_TOOL},
    {"boundingbox", MATCH_START, MEANS_UNSEEN_TOOL},
    {"null", MATCH_START, MEANS_NODRAW},
    {"bevel", MATCH_START, MEANS_NODRAW},
    {"solidhint", MATCH_START, MEANS_NODRAW},
    {"hint", MATCH_START, MEANS_HINT},
    {"skip", MATCH_START, MEANS_SKIP},
    {"origin", MATCH_START, MEANS_ORIGIN},
    {0},
};

static bool set_light(mapconv_map *map, mapconv_entity *entity, const double color[3],
                      double brightness)
{
    const double numbers[] = {round(255 * color[0]), round(255 * color[1]), round(255 * color[2]),
                              brightness};
    return entity_set_numbers(map, entity, "_light", numbers, COUNT_OF(numbers));
}

static bool has_own_light_key(const mapconv_entity *entity)
{
    return entity_numbers(entity, "_light", (double[3]){0}, 3) == 3;
}

static bool enter(mapconv_map *map, mapconv_entity *entity)
{
    if (!entity_is_light(entity) || has_own_light_key(entity))
        return true;
    light l = light_of(entity);
    return set_light(map, entity, l.color, l.reach) && entity_remove(map, entity, "light") &&
           entity_remove(map, entity, "_color");
}

static bool leave(mapconv_map *map, mapconv_entity *entity)
{
    /* Quake's compilers would take it for a lamp, by its name. */
    if (entity_is(entity, SUN_CLASS))
        return entity_set(map, entity, "classname", text_of("info_null"));
    if (!entity_is_light(entity) || !has_own_light_key(entity))
        return true;
    light l = light_of(entity);
    return entity_set_numbers(map, entity, "light", &l.reach, 1) &&
           entity_set_color(map, entity, "_color", l.color) && entity_remove(map, entity, "_light");
}

static bool set_sun(mapconv_map *map, mapconv_entity *entity, const sun *s)
{
    return entity_set_numbers(map, entity, "angles", (double[]){0, s->yaw, 0}, 3) &&
           entity_set_numbers(map, entity, "pitch", &s->pitch, 1) &&
           set_light(map, entity, s->color, s->brightness);
}

const game_rules halflife_rules = {
    .name = "halflife",
    .title = "Half-Life",
    .map_game = MAPCONV_HALFLIFE,
    .habits = NEEDS_MAPVERSION | STOPS_AT_MAPVERSION | STOPS_AT_BAD_AXES,
    .speech = SPEAKS_BY_NAME,
    .names = names,
    .flags = no_flags,
    .name_length = 15,
    .no_texture = EDITORS_NO_TEXTURE,
    .detail_class = "func_detail",
    .passable_class = "func_illusionary",
    .passable_detail_class = "func_illusionary",
    .sun_class = SUN_CLASS,
    .leave = leave,
    .enter = enter,
    .set_sun = set_sun,
};
