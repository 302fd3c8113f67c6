/* Whether two solids have one shape, and which side of the one is which of the other. */
#ifndef MATCH_SHAPES_H
#define MATCH_SHAPES_H

#include "match/level.h"
#include "match/pairing.h"

/* Two solids that are laid on each other to be compared. */
typedef struct overlay {
    const solid *solids[2];
    vec3 shift;     /* is added to the first solid before the two are compared */
    pairing *sides; /* must have room for the sides of both solids */
} overlay;

/* Reduces a point to one number, which is seldom another point's, and moves no more than the
 * point. */
static inline double rank_of(vec3 point)
{
    return vec3_dot(point, (vec3){0.2236068, 0.3183099, 0.4580833});
}

/* Pairs the sides that have one outline. True if only slivers are left unpaired. */
bool overlay_outlines(overlay *o);

/* Pairs the sides that lie in one plane, without the shift. Returns how many pairs there are. */
size_t overlay_planes(overlay *o);

#endif
