/* One vocabulary for what faces and brushes do, and each game's way of saying it. */
#ifndef GAMES_GAME_H
#define GAMES_GAME_H

#include "base/text.h"

enum {
    /* Of a face. */
    MEANS_SKY = 1 << 0,
    MEANS_WARP = 1 << 1, /* ripples, as liquids do */
    MEANS_NODRAW = 1 << 2,
    MEANS_HINT = 1 << 3, /* splits space for the compiler; also said of its brush */
    MEANS_SKIP = 1 << 4, /* another side of a hint brush */

    /* Of a brush. */
    MEANS_WATER = 1 << 5,
    MEANS_SLIME = 1 << 6,
    MEANS_LAVA = 1 << 7,
    MEANS_CLIP = 1 << 8,   /* solid to players, and not drawn */
    MEANS_ORIGIN = 1 << 9, /* only marks the centre of a rotating entity */
    MEANS_DETAIL = 1 << 10,
    MEANS_PASSABLE = 1 << 11,
    MEANS_INVISIBLE = 1 << 12,

    MEANS_MORE = 1 << 13, /* has properties that this vocabulary has no word for */

    MEANS_LIQUID = MEANS_WATER | MEANS_SLIME | MEANS_LAVA,
    MEANS_SUBSTANCE = MEANS_LIQUID | MEANS_CLIP | MEANS_ORIGIN, /* a brush has at most one */
    MEANS_TRIGGER = MEANS_PASSABLE | MEANS_INVISIBLE,
};

/* GameStudio's flags. */
enum {
    WED_MODE_MASK = 0xf, /* of a face; these four bits are one value */
    WED_SHADED = 0x0,
    WED_SKY = 0x5,
    WED_TURBULENT = 0x9,
    WED_NONE = 0xb,
    WED_ALBEDO = 50, /* the default */

    WED_PASSABLE = 0x2, /* of a block */
    WED_INVISIBLE = 0x4,
    WED_DETAIL = 0x10,
    WED_CONCAVE = 0x20,
};

typedef enum name_match {
    MATCH_WHOLE,
    MATCH_START,
    MATCH_STEM,   /* it ends so, apart from digits: e1u1/brlava, e1u1/water4 */
    MATCH_WORD,   /* the same, with no letter before: e1u1/sky1, but not e1u1/husky1 */
    MATCH_WITHIN, /* it is in that folder, and has the rest anywhere: common/ladderclip */
} name_match;

/* The first rule that matches a name gives its meaning. The first with a meaning spells it. */
typedef struct name_rule {
    const char *text;
    name_match match;
    unsigned meaning;
} name_rule;

typedef struct flag_rule {
    size_t number; /* which of the surface's numbers */
    uint32_t bits;
    unsigned meaning;
} flag_rule;

/* How a game tells its compiler what a face is. */
typedef enum speech {
    SPEAKS_BY_NAME, /* with classes for detail and passable brushes, unless it has flags for them */
    SPEAKS_BY_FLAGS, /* the name counts only when a face has none */
    SPEAKS_BY_BLOCK, /* GameStudio: a mode for the face, flags for the block */
} speech;

/* Where a game and its compilers differ from Quake's. */
enum {
    TARGETS_IN_ANY_CASE = 1 << 0,
    NEEDS_MAPVERSION = 1 << 1,    /* a compiler knows Valve 220 faces by that key alone */
    STOPS_AT_MAPVERSION = 1 << 2, /* all of them do, so that a wrong one is fatal */
    STOPS_AT_BAD_AXES = 1 << 3,
    MIXES_PLAIN_SIDES = 1 << 4, /* a liquid's or the sky's other sides are plain as a rule */
};

typedef struct game_rules {
    const char *name;  /* in notes */
    const char *title; /* as in TrenchBroom's "// Game:" line */
    speech speech;
    const name_rule *names; /* ends in a rule with no text */
    const flag_rule *flags; /* ends in a rule with no bits */
    size_t least_numbers;   /* that its tools need on each face */
    size_t name_length;     /* what they keep of a texture's name */
    const char *no_texture;
    const char *detail_class, *passable_class, *passable_detail_class; /* NULL if it has none */
    unsigned habits;                                                   /* of those above */
    unsigned entity_name_length; /* what its editor keeps of a name or an action; 0 for all */
} game_rules;

const game_rules *rules_of(mapconv_game game);

/* The game with this name, or this title, if there is one. */
bool game_named(slice name, mapconv_game *game);
bool game_titled(slice title, mapconv_game *game);

#endif
