/* Finding the brush or the entity that a new one is a copy of. */
#ifndef MATCH_COPIES_H
#define MATCH_COPIES_H

#include "match/level.h"

/* The solids and the entities of a level, by kind. Set the first two members, and zero the rest. */
typedef struct copy_finder {
    const level *level;
    bool (*may_be_copied)(const mapconv_entity *entity);
    table solids, entities; /* the number of one of each kind, from 1; filled when first needed */
} copy_finder;

/* Sets `source` to the index of a solid of the level that is like `copy`, however that has been
 * moved, turned or mirrored; or to UNPAIRED. False when memory has run out. */
bool find_copied_solid(copy_finder *f, const solid *copy, size_t *source);

/* Sets `source` to an entity of the level that is like `copy` and may be copied, or to NULL. False
 * when memory has run out. */
bool find_copied_entity(copy_finder *f, const mapconv_entity *copy, const mapconv_entity **source);

void copy_finder_free(copy_finder *f);

#endif
