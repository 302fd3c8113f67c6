#include "games/rows.h"

/* Shaders decide in Quake III. These are the names that its editors and id's levels use. */
static const name_rule names[] = {
    {"skies/", MATCH_START, MEANS_SKY},
    {"liquids/lava", MATCH_START, MEANS_LAVA},
    {"liquids/slime", MATCH_START, MEANS_SLIME},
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
    {0},
};

static const flag_rule flags[] = {{NUMBER_CONTENTS, 0x8000000, MEANS_DETAIL, "detail"}, {0}};

const game_rules quake3_rules = {
    .name = "quake3",
    .title = "Quake 3",
    .map_game = MAPCONV_QUAKE3,
    .habits = TARGETS_IN_ANY_CASE | MIXES_PLAIN_SIDES,
    .speech = SPEAKS_BY_NAME,
    .names = names,
    .flags = flags,
    .least_numbers = 3,
    .most_numbers = 3,
    .name_length = 54, /* its 63 bytes include "textures/" */
    .no_texture = EDITORS_NO_TEXTURE,
};
