#include "games/rows.h"

/* id's own qbsp knows only sky, liquids and clip; the rest is today's compilers'. */
const name_rule quake_names[] = {
    {"sky", MATCH_START, MEANS_SKY},
    {"*waterskip", MATCH_WHOLE, MEANS_WATER | MEANS_NODRAW},
    {"*slimeskip", MATCH_WHOLE, MEANS_SLIME | MEANS_NODRAW},
    {"*lavaskip", MATCH_WHOLE, MEANS_LAVA | MEANS_NODRAW},
    {"*lava", MATCH_START, MEANS_LAVA},
    {"*slime", MATCH_START, MEANS_SLIME},
    {"*water", MATCH_START, MEANS_WATER},
    {"*", MATCH_START, MEANS_WATER},
    {"clip", MATCH_WHOLE, MEANS_CLIP},
    {"skip", MATCH_WHOLE, MEANS_NODRAW},
    {"null", MATCH_WHOLE, MEANS_NODRAW},
    {"hint", MATCH_WHOLE, MEANS_HINT},
    {"hintskip", MATCH_WHOLE, MEANS_SKIP},
    {"skip", MATCH_WHOLE, MEANS_SKIP | MEANS_HINT}, /* only written: a side beside a hint face */
    {"origin", MATCH_WHOLE, MEANS_ORIGIN},
    {0},
};

const game_rules quake_rules = {
    .name = "quake",
    .title = "Quake",
    .map_game = MAPCONV_QUAKE,
    .speech = SPEAKS_BY_NAME,
    .names = quake_names,
    .flags = no_flags,
    .name_length = 15,
    .no_texture = EDITORS_NO_TEXTURE,
    .detail_class = "func_detail",
    .passable_class = "func_illusionary",
    .passable_detail_class = "func_detail_illusionary",
};
