/* The list of differences, and the line that tells of each. */
#ifndef INSPECT_CHANGES_H
#define INSPECT_CHANGES_H

#include "base/arena.h"
#include "base/array.h"

/* Zero a list to start. A lack of memory sets `failed`, which stays set. */
typedef struct change_list {
    ARRAY(mapconv_change) changes;
    arena arena; /* for text that is in neither map */
    bool failed;
} change_list;

/* Adds one case, or counts it with a recent change that says the same. */
void change_add(change_list *list, mapconv_change change);

/* Gives each change its code and text, and hands the result all the list's memory. NULL on
 * failure. */
mapconv_diff *changes_finish(change_list *list);

#endif
