/* What a face must say, and in whose terms. */
#ifndef CONVERT_SURFACE_REQUEST_H
#define CONVERT_SURFACE_REQUEST_H

#include "games/game.h"

typedef struct surface_request {
    rule_set rules;
    mapconv_game game;
    size_t most_numbers;
    unsigned face;  /* from face_meaning */
    unsigned brush; /* what the faces must say for their brush: DETAIL, PASSABLE, INVISIBLE and
                       MONSTER_CLIP; and HINT if one of them is a hint */
    bool gains;     /* they must say more than they did, even in their own game */
    bool unseen;    /* its entity is a trigger, so the face says nothing */
} surface_request;

#endif
