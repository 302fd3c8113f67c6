/* Which brush or entity of one map is which of another. Solids are paired first, since a brush
 * entity is best known by its brushes. */
#ifndef MATCH_MATCHER_H
#define MATCH_MATCHER_H

#include "match/appearance.h"
#include "match/shapes.h"

typedef struct entity_signature {
    uint64_t keys, solids; /* hashes; the second does not survive all noise */
    uint64_t name;         /* a hash of its class and targetname if both maps have those, or 0 */
    size_t majority;       /* the entity of the other map that has most of its brushes, or SINGLE */
    size_t votes;          /* by how many votes */
} entity_signature;

enum {
    MATCH_SPLITS = 1 << 0, /* a concave block is taken as its pieces, as it always is against a map
                              without blocks */
    MATCH_TURNS = 1 << 1,  /* a brush that has been turned or mirrored is known again */
};

typedef struct matcher {
    unsigned flags;
    level levels[2];
    entity_signature *signatures[2];
    bool *untouched; /* for each solid of the first level: its partner is just like it */
    appearance_context appearances;
    pairing solids, entities;
    pairing parts; /* the sides or the keys of the pair at hand */
} matcher;

static inline const solid *solid_at(const matcher *m, int list, size_t item)
{
    return &m->levels[list].solids.items[item];
}

static inline const mapconv_entity *entity_at(const matcher *m, int list, size_t item)
{
    return &m->levels[list].map->entities[item];
}

/* Pairs the solids and the entities of two maps. Of the options, those for textures count. `ways`
 * are of those above. Free the matcher afterwards, even on failure. */
bool match_maps(matcher *m, const mapconv_map *first, const mapconv_map *second, unsigned flags,
                const mapconv_options *options, mapconv_report *report);
void matcher_free(matcher *m);

/* Fills `pieces` with solids of the second map that are still single, each with one of the first
 * that it could have been cut from. */
bool pair_pieces(matcher *m, pairing *pieces);

/* Lays two solids on each other, moving the first if that makes them fit. False if nothing does. */
bool overlay_solids(matcher *m, size_t first, size_t second, overlay *o);

/* The side of the overlay's first solid and its partner. False if it has none. */
bool paired_appearances(const overlay *o, size_t index, appearance views[2]);

#endif
