/* Daikatana is Quake II, with a colour after a face's flags. */
#include "games/rows.h"

const game_rules daikatana_rules = {
    .name = "daikatana",
    .title = "Daikatana",
    .map_game = MAPCONV_DAIKATANA,
    .habits = TARGETS_IN_ANY_CASE,
    .speech = SPEAKS_BY_FLAGS,
    .names = quake2_names,
    .flags = quake2_flags,
    .most_numbers = 6,
    .name_length = 31,
    .no_texture = EDITORS_NO_TEXTURE,
};
