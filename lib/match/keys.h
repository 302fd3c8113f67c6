/* The keys of entities, whatever their order and the spelling of their numbers. */
#ifndef MATCH_KEYS_H
#define MATCH_KEYS_H

#include "base/text.h"

/* "mapversion" tells the dialect and "_mapconv" the original, and those are no part of the level.
 */
bool key_counts(const mapconv_pair *pair);

bool same_value(slice key, slice a, slice b);

/* Equal for values that are the same, but for the few origins that noise takes across a step. */
uint64_t hash_value(slice key, slice value);

/* Of all the keys that count, with their values; but not of those `left_out`, a list that ends in
 * NULL. */
uint64_t hash_keys(const mapconv_entity *entity, const char *const *left_out);

#endif
