/* Counts entities by class, for one warning that names each class. */
#ifndef CONVERT_ENTITIES_CLASS_COUNTS_H
#define CONVERT_ENTITIES_CLASS_COUNTS_H

#include "convert/conversion.h"

/* Zero the struct to start. */
typedef struct class_counts {
    table numbers; /* each class's index in `classes`, plus 1 */
    ARRAY(struct class_count) classes;
    size_t count;
    mapconv_place place; /* where the first counted entity is */
} class_counts;

/* The wording of a warning. `one` or `many` follows the count, as in "3 entities have no lock in".
 * Then come the target game's title and `rest`. */
typedef struct warning_wording {
    const char *one, *many, *rest;
} warning_wording;

bool count_class(class_counts *counts, slice class, mapconv_place place);

/* Gives the warning if `ok` is true and any entity was counted. Frees the counts either way. */
bool class_counts_finish(class_counts *counts, const conversion *c, const warning_wording *wording,
                         bool ok);

#endif
