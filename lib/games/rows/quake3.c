/* Quake III's rules. A face's shader says what it is, and its only flag is for detail. */
#include "games/rows.h"

/* The stock shaders of the editors and of id's levels. The rows serve where no script is found. */
static const name_rule names[] = {
    {"skies/", MATCH_START, MEANS_SKY},
    {"liquids/lava", MATCH_START, MEANS_LAVA},
    {"liquids/slime", MATCH_START, MEANS_SLIME},
    {"liquids/lava", MATCH_WITHIN, MEANS_LAVA, LATER},
    {"liquids/slime", MATCH_WITHIN, MEANS_SLIME, LATER},
    {"liquids/water", MATCH_START, MEANS_WATER},
    {"liquids/", MATCH_START, MEANS_WATER},
    {"common/watercaulk", MATCH_WHOLE, MEANS_WATER | MEANS_NODRAW},
    {"common/slimecaulk", MATCH_WHOLE, MEANS_SLIME | MEANS_NODRAW},
    {"common/lavacaulk", MATCH_WHOLE, MEANS_LAVA | MEANS_NODRAW},
    {"common/caulk", MATCH_WHOLE, MEANS_NODRAW},
    {"common/nodraw", MATCH_WHOLE, MEANS_NODRAW | MEANS_TRIGGER},
    {"common/clip", MATCH_WHOLE, MEANS_CLIP},
    {"common/playerclip", MATCH_WHOLE, MEANS_CLIP},
    {"common/full_clip", MATCH_WHOLE, MEANS_CLIP},
    {"common/weapclip", MATCH_WHOLE, MEANS_NODRAW | MEANS_MORE, LATER},
    {"common/cushion", MATCH_WHOLE, MEANS_NODRAW | MEANS_MORE, LATER},
    {"common/monsterclip", MATCH_WHOLE, MEANS_MONSTER_CLIP, BORROWED},
    {"common/cushion", MATCH_WHOLE, MEANS_CLIP | MEANS_MORE},
    {"common/hint", MATCH_WHOLE, MEANS_HINT},
    {"common/skip", MATCH_WHOLE, MEANS_SKIP},
    {"common/hintskip", MATCH_WHOLE, MEANS_SKIP},
    {"common/origin", MATCH_WHOLE, MEANS_ORIGIN},
    {"common/trigger", MATCH_WHOLE, MEANS_NODRAW | MEANS_TRIGGER},
    {"common/nodrawnonsolid", MATCH_WHOLE, MEANS_NODRAW | MEANS_TRIGGER},
    {"common/antiportal", MATCH_WHOLE, MEANS_UNSEEN_TOOL},
    {"common/botclip", MATCH_WHOLE, MEANS_UNSEEN_TOOL},
    {"common/donotenter", MATCH_WHOLE, MEANS_UNSEEN_TOOL},
    {"common/nodrop", MATCH_WHOLE, MEANS_UNSEEN_TOOL},
    {"common/areaportal", MATCH_WHOLE, MEANS_UNSEEN_TOOL},
    {"common/clusterportal", MATCH_WHOLE, MEANS_UNSEEN_TOOL},
    {"common/lightgrid", MATCH_WHOLE, MEANS_UNSEEN_TOOL},
    {"common/alpha", MATCH_START, MEANS_UNSEEN_TOOL},
    {"common/hint", MATCH_START, MEANS_HINT},
    {"common/nodrawliquid", MATCH_WHOLE, MEANS_WATER | MEANS_NODRAW},
    {"common/invisible", MATCH_WHOLE, MEANS_NODRAW},
    {"common/slick", MATCH_WHOLE, MEANS_NODRAW | MEANS_MORE},
    {"common/clip", MATCH_WITHIN, MEANS_CLIP | MEANS_MORE},

    /* The tools of Jedi Academy and related games. */
    {"system/caulk", MATCH_WHOLE, MEANS_NODRAW, BORROWED},
    {"system/nodraw_solid", MATCH_WHOLE, MEANS_NODRAW, BORROWED},
    {"system/physics_clip", MATCH_WHOLE, MEANS_NODRAW | MEANS_MORE, BORROWED},
    {"system/cushion", MATCH_WHOLE, MEANS_NODRAW | MEANS_MORE, BORROWED},
    {"system/clip", MATCH_WHOLE, MEANS_CLIP, BORROWED},
    {"system/blockplayer", MATCH_WHOLE, MEANS_CLIP, BORROWED},
    {"system/slick", MATCH_WHOLE, MEANS_CLIP | MEANS_MORE, BORROWED},
    {"system/nodraw", MATCH_WHOLE, MEANS_NODRAW | MEANS_TRIGGER, BORROWED},
    {"system/caulk_nonsolid", MATCH_WHOLE, MEANS_NODRAW | MEANS_TRIGGER, BORROWED},
    {"system/trigger", MATCH_WHOLE, MEANS_NODRAW | MEANS_TRIGGER, BORROWED},
    {"system/blocknpc", MATCH_WHOLE, MEANS_MONSTER_CLIP, BORROWED},
    {"system/do_not_enter", MATCH_WHOLE, MEANS_UNSEEN_TOOL, BORROWED},
    {"system/nodrop", MATCH_WHOLE, MEANS_UNSEEN_TOOL, BORROWED},
    {"system/shotonlyclip", MATCH_WHOLE, MEANS_UNSEEN_TOOL, BORROWED},
    {"system/ladder", MATCH_WHOLE, MEANS_UNSEEN_TOOL, BORROWED},
    {"system/weatherzone", MATCH_WHOLE, MEANS_UNSEEN_TOOL, BORROWED},
    {"system/inside", MATCH_WHOLE, MEANS_UNSEEN_TOOL, BORROWED},
    {"system/outside", MATCH_WHOLE, MEANS_UNSEEN_TOOL, BORROWED},
    {"system/areaportal", MATCH_WHOLE, MEANS_UNSEEN_TOOL, BORROWED},
    {"system/antiportal", MATCH_WHOLE, MEANS_UNSEEN_TOOL, BORROWED},
    {"system/cluster_portal", MATCH_WHOLE, MEANS_UNSEEN_TOOL, BORROWED},
    {"system/lightgrid", MATCH_WHOLE, MEANS_UNSEEN_TOOL, BORROWED},
    {"system/hint", MATCH_WHOLE, MEANS_HINT, BORROWED},
    {"system/skip", MATCH_WHOLE, MEANS_SKIP, BORROWED},
    {"system/origin", MATCH_WHOLE, MEANS_ORIGIN, BORROWED},
    {"system/caulk_water", MATCH_WHOLE, MEANS_WATER | MEANS_NODRAW, BORROWED},
    {"system/caulk_acid", MATCH_WHOLE, MEANS_SLIME | MEANS_NODRAW, BORROWED},
    {"system/caulk_slime", MATCH_WHOLE, MEANS_SLIME | MEANS_NODRAW, BORROWED},
    {"system/caulk_lava", MATCH_WHOLE, MEANS_LAVA | MEANS_NODRAW, BORROWED},
    {0},
};

static const flag_rule flags[] = {{NUMBER_CONTENTS, 0x8000000, MEANS_DETAIL, "detail"}, {0}};

/* q3map2 adds this many units to a spotlight's radius. */
static const double radius_margin = 16;

static lamp read_lamp(const mapconv_entity *entity, const vec3 *to_target)
{
    const unsigned keeps_its_color = 32;
    if (!has_lamp_class(entity))
        return (lamp){LAMP_NONE};
    lamp l = lamp_of_full_color(entity, "_light", "light");
    if ((unsigned)greater(0, lesser(entity_number(entity, "spawnflags", 0), INT32_MAX)) &
        keeps_its_color)
        entity_color(entity, "_color", l.color);
    if (!to_target)
        return l;
    l.kind = entity_number(entity, "_sun", 0) != 0 ? LAMP_SUN : LAMP_SPOT;
    l.aim = *to_target;
    double radius = greater(0, number_or(entity, "radius", 64) + radius_margin);
    l.inner = l.outer = degrees_of((vec2){vec3_length(l.aim), radius});
    return l;
}

/* A near target needs a radius below 0, and q3map2 accepts any radius but 0 itself. */
static bool set_beam(mapconv_map *map, mapconv_entity *entity, const lamp *l, const vec3 *to_target)
{
    const double widest = 89;
    if (!clear_beam(map, entity, "light"))
        return false;
    if (!to_target || l->kind == LAMP_SUN)
        return !to_target || entity_set_number(map, entity, "_sun", 1);
    vec2 edge = direction_of(lesser(l->outer, widest));
    double radius = number_tidy(vec3_length(*to_target) * edge.b / edge.a - radius_margin, 0.005);
    return entity_set_number(map, entity, "radius", radius != 0 ? radius : 0.01);
}

const lamp_rules quake3_lamps = {read_lamp, set_light_of_full_color, set_beam,
                                 .aims_by_target = true};

const game_rules quake3_rules = {
    .name = "quake3",
    .title = "Quake 3",
    .kin = "Neverball;Quetoo;Wrath",
    .map_game = MAPCONV_QUAKE3,
    .quirks.brushes = {.mix_plain_sides = true, .any_side_fills = true},
    .quirks.entities = {.targets_in_any_case = true},
    .contents_source = CONTENTS_FROM_NAME,
    .names = names,
    .flags = flags,
    .least_numbers = 3,
    .most_numbers = 3,
    .name_length = 54, /* the engine's 63 bytes include "textures/" */
    .textures = {"shaders", .longest_name = 50, .reserved = "", .ending = ".tga",
                 .ports_note_sizes = true},
    .no_texture = EDITORS_NO_TEXTURE,
    .trigger_texture = "common/trigger",
    .wall_class = "func_static",
    .scenery_classes = "func_static",
    .own_classes = "ammo_bfg ammo_lightning func_bobbing func_static holdable_ info_camp "
                   "item_botroam item_flight item_haste item_invis item_regen misc_model "
                   "misc_portal_ shooter_ target_delay target_give target_kill target_location "
                   "target_position target_print target_push target_relay target_remove_powerups "
                   "target_score target_teleporter team_CTF_ weapon_gauntlet weapon_plasmagun",
    .definitions = "entities.ent",
    .lamps = &quake3_lamps,
};
