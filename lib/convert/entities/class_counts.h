/* A count of entities by class, for a warning that names each. */
#ifndef CONVERT_ENTITIES_CLASS_COUNTS_H
#define CONVERT_ENTITIES_CLASS_COUNTS_H

#include "convert/conversion.h"

/* Zero it to start. */
typedef struct class_counts {
    table numbers; /* from 1 */
    ARRAY(struct class_count) classes;
    size_t count;
    mapconv_place place; /* of the first */
} class_counts;

/* What holds of one entity and of many. The target's title follows, and then the rest. */
typedef struct complaint {
    const char *one, *many, *rest;
} complaint;

bool count_class(class_counts *counts, slice class, mapconv_place place);

/* Warns of them if all has gone well and there are any, and frees. */
bool class_counts_finish(class_counts *counts, const conversion *c, const complaint *wording,
                         bool ok);

#endif
