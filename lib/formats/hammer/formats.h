/* The binary files of Hammer and J.A.C.K. They are Half-Life's unless their content shows another
 * game, so each has a descriptor for every game whose .map has Valve 220 axes and no more. */
#ifndef FORMATS_HAMMER_FORMATS_H
#define FORMATS_HAMMER_FORMATS_H

#include "formats/syntax.h"

enum {
    HAMMER_GAMES = MAPCONV_HEXEN2 + 1
};

extern const mapconv_format rmf_formats[HAMMER_GAMES], jmf_formats[HAMMER_GAMES];

#define IN_GAME(game_, ...)                                                                        \
    [game_] = {__VA_ARGS__, .kind = MAPCONV_BRUSHES, .game = (game_), .form = MAPCONV_VALVE}
#define IN_EACH_GAME(...)                                                                          \
    {                                                                                              \
        IN_GAME(MAPCONV_QUAKE, __VA_ARGS__), IN_GAME(MAPCONV_QUAKE2, __VA_ARGS__),                 \
            IN_GAME(MAPCONV_QUAKE3, __VA_ARGS__), IN_GAME(MAPCONV_HALFLIFE, __VA_ARGS__),          \
            IN_GAME(MAPCONV_HEXEN2, __VA_ARGS__)                                                   \
    }

#endif
