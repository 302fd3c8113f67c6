/* Listing what differs within each pair that the matcher has made, and what is left single. */
#ifndef INSPECT_DIFFER_H
#define INSPECT_DIFFER_H

#include "inspect/changes.h"
#include "match/matcher.h"

typedef struct diff_builder {
    matcher *matcher;
    change_list list;
} diff_builder;

/* Whether the entity as a whole is listed as removed or added. */
bool entity_is_listed(const matcher *m, int list, size_t item);

void list_entity_changes(diff_builder *d);
void list_solid_changes(diff_builder *d);

#endif
