/* Quetoo's rules. Quetoo has Quake III's files and Quake II's flags, and the names of its tool
 * textures add to those flags. */
#include "games/rows.h"

static const name_rule names[] = {
    {"common/sky", MATCH_WHOLE, MEANS_SKY},
    {"common/caulk", MATCH_WHOLE, MEANS_NODRAW},
    {"common/trigger", MATCH_WHOLE, MEANS_NODRAW},
    {"common/clip", MATCH_WHOLE, MEANS_CLIP},
    {"common/ladder", MATCH_WHOLE, MEANS_CLIP | MEANS_MORE},
    {"common/monsterclip", MATCH_WHOLE, MEANS_MONSTER_CLIP},
    {"common/dust", MATCH_WHOLE, MEANS_UNSEEN_TOOL},
    {"common/weather", MATCH_WHOLE, MEANS_UNSEEN_TOOL},
    {"common/hint", MATCH_WHOLE, MEANS_HINT},
    {"common/skip", MATCH_WHOLE, MEANS_SKIP},
    {"common/origin", MATCH_WHOLE, MEANS_ORIGIN},
    {0},
};

const game_rules quetoo_rules = {
    .title = "Quetoo",
    .map_game = MAPCONV_QUAKE3,
    .quirks.names = {.add_to_flags = true},
    .quirks.entities = {.targets_in_any_case = true},
    .contents_source = CONTENTS_FROM_FLAGS,
    .names = names,
    .flags = quake2_flags,
    .least_numbers = 3,
    .most_numbers = 3,
    .name_length = 54,
    .textures = {"shaders"},
    .no_texture = EDITORS_NO_TEXTURE,
    .trigger_texture = "common/trigger",
    .wall_class = "func_wall",
    .scenery_classes = "func_wall func_water",
};
