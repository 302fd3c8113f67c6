/* Finding the brush that a new brush is a copy of. */
#ifndef CONVERT_ORIGINAL_COPIES_H
#define CONVERT_ORIGINAL_COPIES_H

#include "match/level.h"

/* The solids of a level, by their textures and their size. Set `level`, and zero the rest. */
typedef struct copy_finder {
    const level *level;
    table solids; /* the number of one solid of each kind, from 1; filled when first needed */
} copy_finder;

/* Sets `source` to a solid of the level that is like `copy`, wherever that has been moved and
 * however it has been turned by right angles; or to NULL. False when memory has run out. */
bool find_copied(copy_finder *f, const solid *copy, const solid **source);

#endif
