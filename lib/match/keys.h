/* Comparing the keys of entities, whatever their order and however their numbers are written. */
#ifndef MATCH_KEYS_H
#define MATCH_KEYS_H

#include "base/text.h"

/* Whether a key is part of the level. "mapversion" and "_wed_binary", which tell a file's dialect
 * or variant, and "_mapconv", which names the original, are not. */
bool key_counts(const mapconv_pair *pair);

bool same_value(slice key, slice a, slice b);

/* A hash that is equal for values that are the same, except for the few origins that noise takes
 * across a multiple of RANK_STEP. */
uint64_t hash_value(slice key, slice value);

/* A hash of all the keys that count, with their values, except those in `left_out`, a list that
 * ends in NULL. */
uint64_t hash_keys(const mapconv_entity *entity, const char *const *left_out);

#endif
