#include "games/game.h"

#include "base/array.h"
#include "model/surface.h"

enum {
    /* Neither drawn nor solid, and there for a purpose that only its own game has. */
    UNSEEN_TOOL = MEANS_NODRAW | MEANS_TRIGGER | MEANS_MORE
};

/* id's own qbsp knows only sky, liquids and clip; the rest is today's compilers'. */
static const name_rule quake_names[] = {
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
    {"skip", MATCH_WHOLE, MEANS_SKIP | MEANS_HINT}, /* only spells: a side beside a hint face */
    {"origin", MATCH_WHOLE, MEANS_ORIGIN},
    {0},
};

/* Its compiler looks only at the start of a name. The whole names are there to spell with. */
static const name_rule halflife_names[] = {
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
    {"noclip", MATCH_START, UNSEEN_TOOL},
    {"nullnoclip", MATCH_START, UNSEEN_TOOL},
    {"contentempty", MATCH_START, UNSEEN_TOOL},
    {"boundingbox", MATCH_START, UNSEEN_TOOL},
    {"null", MATCH_START, MEANS_NODRAW},
    {"bevel", MATCH_START, MEANS_NODRAW},
    {"solidhint", MATCH_START, MEANS_NODRAW},
    {"hint", MATCH_START, MEANS_HINT},
    {"skip", MATCH_START, MEANS_SKIP},
    {"origin", MATCH_START, MEANS_ORIGIN},
    {0},
};

/* A face with no flags takes them from its texture's file, whose name usually tells. */
static const name_rule quake2_names[] = {
    {"sky", MATCH_WORD, MEANS_SKY},
    {"lava", MATCH_STEM, MEANS_LAVA},
    {"slime", MATCH_STEM, MEANS_SLIME},
    {"water", MATCH_STEM, MEANS_WATER},
    {"bluwter", MATCH_STEM, MEANS_WATER},
    {"clip", MATCH_WORD, MEANS_CLIP},
    {"clip_mon", MATCH_WORD, MEANS_CLIP | MEANS_MORE},
    {"hint", MATCH_WORD, MEANS_HINT},
    {"skip", MATCH_WORD, MEANS_SKIP},
    {"origin", MATCH_WORD, MEANS_ORIGIN},
    {"trigger", MATCH_WORD, MEANS_NODRAW},
    {"nodraw", MATCH_WORD, MEANS_NODRAW},
    {0},
};

/* Shaders decide in Quake III. These are the names that its editors and id's levels use. */
static const name_rule quake3_names[] = {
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
    {"common/antiportal", MATCH_WHOLE, UNSEEN_TOOL},
    {"common/botclip", MATCH_WHOLE, UNSEEN_TOOL},
    {"common/donotenter", MATCH_WHOLE, UNSEEN_TOOL},
    {"common/nodrop", MATCH_WHOLE, UNSEEN_TOOL},
    {"common/areaportal", MATCH_WHOLE, UNSEEN_TOOL},
    {"common/clusterportal", MATCH_WHOLE, UNSEEN_TOOL},
    {"common/lightgrid", MATCH_WHOLE, UNSEEN_TOOL},
    {"common/alpha", MATCH_START, UNSEEN_TOOL},
    {"common/hint", MATCH_START, MEANS_HINT},
    {"common/nodrawliquid", MATCH_WHOLE, MEANS_WATER | MEANS_NODRAW},
    {"common/invisible", MATCH_WHOLE, MEANS_NODRAW},
    {"common/slick", MATCH_WHOLE, MEANS_NODRAW | MEANS_MORE},
    {"common/clip", MATCH_WITHIN, MEANS_CLIP | MEANS_MORE},
    {0},
};

static const flag_rule quake2_flags[] = {
    {NUMBER_CONTENTS, 0x1, 0}, /* SOLID */
    {NUMBER_CONTENTS, 0x8, MEANS_LAVA},
    {NUMBER_CONTENTS, 0x10, MEANS_SLIME},
    {NUMBER_CONTENTS, 0x20, MEANS_WATER},
    {NUMBER_CONTENTS, 0x40, MEANS_PASSABLE}, /* MIST */
    {NUMBER_CONTENTS, 0x30000, MEANS_CLIP},  /* PLAYERCLIP and MONSTERCLIP */
    {NUMBER_CONTENTS, 0x1000000, MEANS_ORIGIN},
    {NUMBER_CONTENTS, 0x8000000, MEANS_DETAIL},
    {NUMBER_SURFACE, 0x4, MEANS_SKY},
    {NUMBER_SURFACE, 0x8, MEANS_WARP},
    {NUMBER_SURFACE, 0x80, MEANS_NODRAW},
    {NUMBER_SURFACE, 0x100, MEANS_HINT},
    {NUMBER_SURFACE, 0x200, MEANS_SKIP},
    {0},
};

static const flag_rule quake3_flags[] = {{NUMBER_CONTENTS, 0x8000000, MEANS_DETAIL}, {0}};

static const name_rule no_names[] = {{0}};
static const flag_rule no_flags[] = {{0}};

static const char no_texture[] = "__TB_empty";

static const game_rules games[] = {
    [MAPCONV_QUAKE] = {"quake", "Quake", SPEAKS_BY_NAME, quake_names, no_flags, 0, 15, no_texture,
                       "func_detail", "func_illusionary", "func_detail_illusionary"},
    [MAPCONV_QUAKE2] = {"quake2", "Quake 2", SPEAKS_BY_FLAGS, quake2_names, quake2_flags, 0, 31,
                        no_texture, NULL, NULL, NULL, TARGETS_IN_ANY_CASE | NEEDS_MAPVERSION},
    /* Its 63 bytes include "textures/". */
    [MAPCONV_QUAKE3] = {"quake3", "Quake 3", SPEAKS_BY_NAME, quake3_names, quake3_flags, 3, 54,
                        no_texture, NULL, NULL, NULL, TARGETS_IN_ANY_CASE | MIXES_PLAIN_SIDES},
    [MAPCONV_HALFLIFE] = {"halflife", "Half-Life", SPEAKS_BY_NAME, halflife_names, no_flags, 0, 15,
                          no_texture, "func_detail", "func_illusionary", "func_illusionary",
                          NEEDS_MAPVERSION | STOPS_AT_MAPVERSION | STOPS_AT_BAD_AXES},
    [MAPCONV_HEXEN2] = {"hexen2", "Hexen 2", SPEAKS_BY_NAME, quake_names, no_flags, 1, 15,
                        no_texture, "func_detail", "func_illusionary", "func_detail_illusionary"},
    [MAPCONV_DAIKATANA] = {"daikatana", "Daikatana", SPEAKS_BY_FLAGS, quake2_names, quake2_flags, 0,
                           31, no_texture, NULL, NULL, NULL, TARGETS_IN_ANY_CASE},
    [MAPCONV_GAMESTUDIO] = {"gamestudio", "GameStudio", SPEAKS_BY_BLOCK, no_names, no_flags, 3, 15,
                            "#default", NULL, NULL, NULL, 0, 19},
};

const game_rules *rules_of(mapconv_game game)
{
    return &games[game];
}

static bool find_game(slice text, bool by_title, mapconv_game *game)
{
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        if (text_is(text, by_title ? games[i].title : games[i].name)) {
            *game = (mapconv_game)i;
            return true;
        }
    }
    return false;
}

bool game_named(slice name, mapconv_game *game)
{
    return find_game(name, false, game);
}

bool game_titled(slice title, mapconv_game *game)
{
    return find_game(title, true, game);
}
