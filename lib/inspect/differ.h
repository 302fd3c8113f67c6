/* What the parts of mapconv_compare share. Solids are paired first, since a brush entity is best
 * known by its brushes; then entities; and then what differs within each pair is listed. */
#ifndef INSPECT_DIFFER_H
#define INSPECT_DIFFER_H

#include "inspect/changes.h"
#include "match/appearance.h"
#include "match/shapes.h"

typedef struct entity_facts {
    uint64_t keys, solids; /* hashes; the second does not survive all noise */
    uint64_t name;         /* a hash of its class and targetname if both maps have those, or 0 */
    size_t heir;           /* the entity of the other map that has most of its brushes, or SINGLE */
    size_t lead;           /* by how many votes */
} entity_facts;

typedef struct differ {
    level levels[2];
    entity_facts *facts[2];
    bool *untouched; /* for each solid of the first level: its partner is just like it */
    viewer viewer;
    pairing solids, entities;
    pairing parts; /* the sides or the keys of the pair at hand */
    change_list list;
} differ;

static inline const solid *solid_at(const differ *d, int list, size_t item)
{
    return &d->levels[list].solids.items[item];
}

static inline const mapconv_entity *entity_at(const differ *d, int list, size_t item)
{
    return &d->levels[list].map->entities[item];
}

/* These are false when memory has run out. */
bool find_namesakes(differ *d);
bool pair_solids(differ *d);
bool pair_entities(differ *d);

/* Lays two solids on each other, moving the first if that makes them fit. False if nothing does. */
bool overlay_solids(differ *d, size_t first, size_t second, overlay *o);

/* The side of the overlay's first solid and its partner. False if it has none. */
bool paired_appearances(const overlay *o, size_t index, appearance views[2]);

/* Whether the entity as a whole is listed as removed or added. */
bool entity_is_listed(const differ *d, int list, size_t item);

void list_entity_changes(differ *d);
void list_solid_changes(differ *d);

#endif
