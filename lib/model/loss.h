/* Kinds of thing that a conversion loses, and those that were lost as a map was read. A copy or an
 * archive loses nothing, so the latter are reported only once the map is converted. */
#ifndef MODEL_LOSS_H
#define MODEL_LOSS_H

#include "mapconv.h"

typedef struct loss_kind {
    const char *code;
    const char *one, *many; /* what the case is, and what a count of them are */
    const char *why;        /* a %s in it is the target */
    const char *unit;       /* of the amount, if there is one */
    bool unseen, no_way_back;
} loss_kind;

enum {
    MOST_READING_LOSSES = 6 /* kinds that one reader has */
};

typedef struct reading_loss {
    const loss_kind *kind; /* NULL after the last */
    size_t count;
    double worst;
    mapconv_place place; /* of the worst */
} reading_loss;

void lose_in_reading(mapconv_map *map, const loss_kind *kind, mapconv_place place, double amount);

#endif
