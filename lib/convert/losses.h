/* Counting what a target cannot show, for one line in the report for each kind. */
#ifndef CONVERT_LOSSES_H
#define CONVERT_LOSSES_H

#include "base/array.h"
#include "base/hash.h"
#include "base/report.h"

typedef enum loss {
    LOSS_SHEAR,
    LOSS_FLAGS,
    LOSS_CONTENTS,
    LOSS_BLOCK_KEYS,
    LOSS_PATCH,
    LOSS_NO_VOLUME,
    LOSS_BRUSH_ENTITY,
    LOSS_KEYS,
    LOSS_RECORD,
    LOSS_SPLIT,
    LOSS_OPEN_MESH,
    LOSS_LONG_NAME,
    LOSS_COLLISION,
    LOSS_RENAME,
    LOSS_KINDS
} loss;

typedef struct tally {
    size_t count;
    double worst;
    mapconv_place place; /* of the worst */
    output examples;
} tally;

/* Set the first two, and zero the rest. */
typedef struct losses {
    mapconv_report *report;
    const mapconv_format *target;
    tally tallies[LOSS_KINDS];
    table names;     /* each change of name that has been seen */
    table claimants; /* for each name as the target's tools keep it, the first that became it, */
    ARRAY(slice) first_names; /* counted from 1 in these */
    output text;
} losses;

/* `example` names the case, and is safe to print; it may be NULL. */
void count_loss(losses *l, loss kind, mapconv_place place, double amount, const char *example);

/* Counts a texture's new name, if it is a rename, is too long, or collides with another. Names of
 * faces that are not `drawn` may collide freely. */
bool count_name(losses *l, mapconv_place place, slice from, slice to, bool drawn);

/* Adds the counts to the report, and frees. */
bool losses_finish(losses *l, bool report_them);

#endif
