/* A count of entities by class, for a warning that names each. */
#ifndef CONVERT_ENTITIES_CENSUS_H
#define CONVERT_ENTITIES_CENSUS_H

#include "convert/conversion.h"

/* Zero it to start. */
typedef struct census {
    table numbers; /* from 1 */
    ARRAY(struct class_count) classes;
    size_t count;
    mapconv_place place; /* of the first */
} census;

/* What holds of one entity and of many. The target's title follows, and then the rest. */
typedef struct complaint {
    const char *one, *many, *rest;
} complaint;

bool census_add(census *s, slice class, mapconv_place place);

/* Warns of them if all has gone well and there are any, and frees. */
bool census_finish(census *s, const conversion *c, const complaint *text, bool ok);

#endif
