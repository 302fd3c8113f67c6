/* Pairing things that have moved. Of those that are alike, the two that are nearest pair first. */
#ifndef MATCH_NEAREST_H
#define MATCH_NEAREST_H

#include "match/pairing.h"

/* Runs the rounds in turn, by nearness where they can locate. False when memory has run out. */
bool pair_in_rounds(pairing *p, const round_rules *rounds, size_t count, void *context);

#endif
