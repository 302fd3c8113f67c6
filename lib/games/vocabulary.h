/* One vocabulary for what faces and brushes do, in which all games meet. Stored notes hold the
 * values of DETAIL and PASSABLE. The public header explains the first words. */
#ifndef GAMES_VOCABULARY_H
#define GAMES_VOCABULARY_H

#include "mapconv.h"

enum {
    MEANS_SKY = MAPCONV_MEANS_SKY,
    MEANS_WARP = MAPCONV_MEANS_WARP,
    MEANS_NODRAW = MAPCONV_MEANS_NODRAW,
    MEANS_HINT = MAPCONV_MEANS_HINT,
    MEANS_SKIP = MAPCONV_MEANS_SKIP,
    MEANS_WATER = MAPCONV_MEANS_WATER,
    MEANS_SLIME = MAPCONV_MEANS_SLIME,
    MEANS_LAVA = MAPCONV_MEANS_LAVA,
    MEANS_CLIP = MAPCONV_MEANS_CLIP,
    MEANS_ORIGIN = MAPCONV_MEANS_ORIGIN,
    MEANS_DETAIL = MAPCONV_MEANS_DETAIL,
    MEANS_PASSABLE = MAPCONV_MEANS_PASSABLE,
    MEANS_INVISIBLE = MAPCONV_MEANS_INVISIBLE,

    MEANS_MORE = 1 << 13, /* has properties that this vocabulary has no word for */

    /* Later words, which the base rules do not have. */
    MEANS_MONSTER_CLIP = 1 << 14, /* of a brush that is a TRIGGER to players */
    MEANS_CURRENT_0 = 1 << 15,    /* of a liquid, which pushes that way */
    MEANS_CURRENT_90 = 1 << 16,
    MEANS_CURRENT_180 = 1 << 17,
    MEANS_CURRENT_270 = 1 << 18,
    MEANS_CURRENT_UP = 1 << 19,
    MEANS_CURRENT_DOWN = 1 << 20,

    /* Later words of an entity. It may also say NODRAW, of all its faces. */
    MEANS_MODEL = 1 << 21,         /* the compiler keeps its brushes apart from the world */
    MEANS_LIQUIDS_SOLID = 1 << 22, /* what its brushes would be as liquids */
    MEANS_LIQUIDS_PASSABLE = 1 << 23,
    MEANS_FENCE = 1 << 24, /* a texture that starts with { is seen through */

    MEANS_CURRENT = MEANS_CURRENT_DOWN * 2 - MEANS_CURRENT_0,
    MEANS_NO_LIQUIDS = MEANS_LIQUIDS_SOLID | MEANS_LIQUIDS_PASSABLE,
    MEANS_LIQUID = MEANS_WATER | MEANS_SLIME | MEANS_LAVA,
    MEANS_SUBSTANCE = MEANS_LIQUID | MEANS_CLIP | MEANS_ORIGIN, /* a brush has at most one */
    MEANS_TRIGGER = MEANS_PASSABLE | MEANS_INVISIBLE,

    /* Neither drawn nor solid, and there for a purpose that only its own game has. */
    MEANS_UNSEEN_TOOL = MEANS_NODRAW | MEANS_TRIGGER | MEANS_MORE,
};

#endif
