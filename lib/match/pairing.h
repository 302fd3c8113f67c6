/* Pairing the items of two lists, in rounds that ask less and less of a pair.
 *
 * A round sorts what is still unpaired by a label, and tries only neighbours in that order. So a
 * round takes n log n steps even when most items are alike, and an inserted item disturbs no
 * other. */
#ifndef MATCH_PAIRING_H
#define MATCH_PAIRING_H

#include "base/array.h"
#include "geometry/vector.h"

#include <stdint.h>

/* The partner of an item that has none. */
#define UNPAIRED SIZE_MAX

enum {
    FIRST,
    SECOND
};

/* A corner that has moved by less is in place. WED's floats are no finer in a large level. */
#define UNIT_TOLERANCE 0.01

static inline bool points_meet(vec3 a, vec3 b)
{
    return vec3_max_abs(vec3_sub(a, b)) <= UNIT_TOLERANCE;
}

/* Two items can pair if their keys are equal and their ranks within RANK_STEP. A rank is for a
 * measure that has noise in it, which a hash would not survive. */
typedef struct label {
    uint64_t key;
    double rank;
} label;

#define RANK_STEP (1.0 / 32)

typedef struct round_rules {
    /* Fills in a zeroed label. False if the item sits this round out. */
    bool (*label)(void *context, int list, size_t item, label *result);
    /* Whether the two make a pair. NULL accepts any two. */
    bool (*accepts)(void *context, size_t first, size_t second);
    /* An item's position, if the nearest are to pair first; or NULL. With it, `accepts` is also
     * asked about pairs that are not made. */
    vec3 (*locate)(void *context, int list, size_t item);
} round_rules;

typedef struct candidate {
    uint64_t key;
    double step; /* the rank in whole steps, so that noise seldom changes the order */
    size_t item;
} candidate;

/* Zero a pairing to start. */
typedef struct pairing {
    ARRAY(size_t) partners[2]; /* each item's partner in the other list, or UNPAIRED */
    ARRAY(candidate) queues[2];
} pairing;

/* Takes all the memory that lists of up to `most` items need. */
bool pairing_reserve(pairing *p, size_t most);

void pairing_start(pairing *p, size_t first_count, size_t second_count);

/* Runs one round. Items whose labels are the same pair in the order of their lists. */
void pairing_round(pairing *p, round_rules rules, void *context);

/* Runs the rounds in turn. In a round that has `locate`, the nearest items pair first. False when
 * memory has run out. */
bool pair_in_rounds(pairing *p, const round_rules *rounds, size_t count, void *context);

static inline size_t partner_of(const pairing *p, int list, size_t item)
{
    return p->partners[list].items[item];
}

void pairing_free(pairing *p);

#endif
