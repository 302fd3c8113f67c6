/* The table of games and their variants, and questions that every game's rows answer together. */
#include "games/blocks.h"
#include "games/gamestudio.h"
#include "games/rows.h"
#include "model/trivia.h"

const name_rule no_names[] = {{0}};
const flag_rule no_flags[] = {{0}};

const char *const texture_file_keys[] = {"_wad", "wad", KEY_TEXTURES, KEY_WADS, NULL};
const char texture_folder_key[] = KEY_FOLDERS;

static const game_rules *const games[GAME_COUNT] = {
    [MAPCONV_QUAKE] = &quake_rules,           [MAPCONV_QUAKE2] = &quake2_rules,
    [MAPCONV_QUAKE3] = &quake3_rules,         [MAPCONV_HALFLIFE] = &halflife_rules,
    [MAPCONV_HEXEN2] = &hexen2_rules,         [MAPCONV_DAIKATANA] = &daikatana_rules,
    [MAPCONV_GAMESTUDIO] = &gamestudio_rules, [MAPCONV_SOURCE] = &source_rules,
    [MAPCONV_DOOM3] = &doom3_rules,
};

bool game_exists(mapconv_game game)
{
    return (size_t)game < COUNT_OF(games);
}

const game_rules *rules_of(mapconv_game game)
{
    return games[game_exists(game) ? game : 0]; /* a caller's own struct may hold anything */
}

/* A map stores its variant as an index into this table, and 0 for none. */
static const game_rules *const variants[] = {NULL, &quetoo_rules};

void find_variant(mapconv_map *map)
{
    for (unsigned i = 1; i < COUNT_OF(variants); i++)
        if (text_is(header_value(map, GAME_LINE), variants[i]->title))
            map_set_variant(map, i);
}

static const game_rules *rules_with(unsigned variant, mapconv_game game)
{
    return variant && variants[variant]->map_game == game ? variants[variant] : rules_of(game);
}

const game_rules *rules_in(const mapconv_map *map, mapconv_game game)
{
    return rules_with(map->store->surfaces.variant, game);
}

const game_rules *rules_for(const mapconv_surface *surface)
{
    return rules_with(is_known(surface) ? known(surface)->variant : 0, surface->game);
}

static bool find_game(slice text, bool by_title, mapconv_game *game)
{
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        if (text_is(text, by_title ? games[i]->title : games[i]->name)) {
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

bool game_akin_to(slice title, mapconv_game *game)
{
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        for (slice kin = text_of(games[i]->kin ? games[i]->kin : ""); kin.length;) {
            if (text_equal(text_take_listed(&kin), title)) {
                *game = (mapconv_game)i;
                return true;
            }
        }
    }
    return false;
}

bool is_no_texture(slice name)
{
    for (size_t i = 0; i < COUNT_OF(games); i++)
        if (text_like(name, text_of(games[i]->no_texture)))
            return true;
    return false;
}

bool brush_is_flagged_invisible(const mapconv_brush *brush)
{
    return block_meaning(brush->block) & MEANS_INVISIBLE;
}
