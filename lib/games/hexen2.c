/* Hexen II is Quake, with one unused number after each face. */
#include "games/rows.h"

const game_rules hexen2_rules = {
    .name = "hexen2",
    .title = "Hexen 2",
    .map_game = MAPCONV_HEXEN2,
    .speech = SPEAKS_BY_NAME,
    .names = quake_names,
    .flags = no_flags,
    .least_numbers = 1,
    .most_numbers = 1,
    .name_length = 15,
    .no_texture = EDITORS_NO_TEXTURE,
    .detail_class = "func_detail",
    .passable_class = "func_illusionary",
    .passable_detail_class = "func_detail_illusionary",
};
