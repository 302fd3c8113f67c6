/* The vocabulary: one set of bits for what faces and brushes do in all games. A set of these bits
 * is called a meaning. mapconv.h explains the first ones. Stored notes hold the values of
 * MEANS_DETAIL and MEANS_PASSABLE. */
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

    MEANS_MORE = 1 << 13, /* the thing also has properties that no bit here stands for */

    /* Bits that the base rules do not have. */
    MEANS_MONSTER_CLIP = 1 << 14, /* the brush stops monsters, and is a TRIGGER to players */
    MEANS_CURRENT_0 = 1 << 15,    /* the liquid pushes in that direction */
    MEANS_CURRENT_90 = 1 << 16,
    MEANS_CURRENT_180 = 1 << 17,
    MEANS_CURRENT_270 = 1 << 18,
    MEANS_CURRENT_UP = 1 << 19,
    MEANS_CURRENT_DOWN = 1 << 20,

    /* Bits that only an entity has, and that the base rules lack too. An entity may also have
     * MEANS_NODRAW, which hides all its faces. */
    MEANS_MODEL = 1 << 21,         /* the compiler keeps the brushes apart from the world */
    MEANS_LIQUIDS_SOLID = 1 << 22, /* liquid brushes in the entity are solid */
    MEANS_LIQUIDS_PASSABLE = 1 << 23,
    MEANS_FENCE = 1 << 24, /* a texture whose name starts with { has holes */

    MEANS_CURRENT = MEANS_CURRENT_DOWN * 2 - MEANS_CURRENT_0,
    MEANS_NO_LIQUIDS = MEANS_LIQUIDS_SOLID | MEANS_LIQUIDS_PASSABLE,
    MEANS_LIQUID = MEANS_WATER | MEANS_SLIME | MEANS_LAVA,
    /* a brush has at most one substance */
    MEANS_SUBSTANCE = MEANS_LIQUID | MEANS_CLIP | MEANS_ORIGIN,
    MEANS_TRIGGER = MEANS_PASSABLE | MEANS_INVISIBLE,

    /* A face that is neither drawn nor solid, and has a purpose that only its own game knows. */
    MEANS_UNSEEN_TOOL = MEANS_NODRAW | MEANS_TRIGGER | MEANS_MORE,
};

#endif
