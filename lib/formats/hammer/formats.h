/* RMF and JMF, the binary files of Hammer and J.A.C.K. Both are imported. */
#ifndef FORMATS_HAMMER_FORMATS_H
#define FORMATS_HAMMER_FORMATS_H

#include "formats/imported.h"

extern const imported_game rmf_games[], jmf_games[];

#define VALVE_GAME(game_, home_, ...)                                                              \
    {                                                                                              \
        (home_),                                                                                   \
        {                                                                                          \
            __VA_ARGS__, .kind = MAPCONV_BRUSHES, .game = (game_), .form = MAPCONV_VALVE           \
        }                                                                                          \
    }

/* The rows of RMF or JMF, given the rest of the descriptor. A level is Half-Life's unless its
 * content shows another of the games that these editors support. */
#define IN_EACH_GAME(...)                                                                          \
    VALVE_GAME(MAPCONV_HALFLIFE, "halflife", __VA_ARGS__),                                         \
        VALVE_GAME(MAPCONV_QUAKE, "quake-valve", __VA_ARGS__),                                     \
        VALVE_GAME(MAPCONV_QUAKE2, "quake2-valve", __VA_ARGS__),                                   \
        VALVE_GAME(MAPCONV_QUAKE3, "quake3-valve", __VA_ARGS__),                                   \
        VALVE_GAME(MAPCONV_HEXEN2, "hexen2-valve", __VA_ARGS__)

#endif
