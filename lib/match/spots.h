/* Points from which the nearest can be taken, one after another: a k-d tree in an array. */
#ifndef MATCH_SPOTS_H
#define MATCH_SPOTS_H

#include "geometry/vector.h"

/* The middle one of any part of the array is the root of that part. */
typedef struct spot {
    vec3 place;
    size_t item;
    bool taken;
    box around;     /* all of its part */
    size_t untaken; /* of its part, those that are not taken */
} spot;

/* Sorts by X, Y, Z and item, which is an order that a shift does not change. */
void spots_sort(spot *spots, size_t count);

/* Makes a tree of spots that have their place and item. */
void spots_plant(spot *spots, size_t count);

void spots_take(spot *spots, size_t count, const spot *taken);

typedef struct spot_search {
    vec3 from;
    double distance; /* that a spot must be within; afterwards, of the one that was found */
    bool (*suits)(void *context, size_t item); /* NULL if all do */
    void *context;
    const spot *found; /* NULL to start */
    size_t visits;
} spot_search;

/* Finds the nearest that suits. The effort is bounded, so among hundreds that do not suit, or that
 * are about as near, it may find a farther one or none. */
void spots_search(const spot *spots, size_t count, spot_search *search);

#endif
