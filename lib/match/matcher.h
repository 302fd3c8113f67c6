/* Finding which brush or entity of one map is which of another. */
#ifndef MATCH_MATCHER_H
#define MATCH_MATCHER_H

#include "match/appearance.h"
#include "match/shapes.h"

/* What an entity is recognised by. */
typedef struct entity_signature {
    uint64_t keys, solids; /* hashes of its keys and solids; noise may change `solids` */
    uint64_t name;         /* a hash of its class and targetname if both maps have those, or 0 */
    size_t majority;       /* the other map's entity that has most of its brushes, or UNPAIRED */
    size_t votes;          /* the counter of the vote that finds `majority` */
} entity_signature;

enum {
    /* Takes a concave block as its pieces, as is always done against a map without blocks. */
    MATCH_SPLITS = 1 << 0,
    /* Recognises a brush that has been turned or mirrored. */
    MATCH_TURNS = 1 << 1,
};

typedef struct matcher {
    unsigned flags;
    level levels[2];
    entity_signature *signatures[2];
    bool *untouched; /* for each solid of the first level: its partner is just like it */
    appearance_context appearances;
    pairing solids, entities;
    pairing parts; /* the sides or the keys of the current pair */
} matcher;

static inline const solid *solid_at(const matcher *m, int list, size_t item)
{
    return &m->levels[list].solids.items[item];
}

static inline const mapconv_entity *entity_at(const matcher *m, int list, size_t item)
{
    return &m->levels[list].map->entities[item];
}

/* Pairs the solids and the entities of two maps. Only the options for textures count. `flags` may
 * have MATCH_SPLITS and MATCH_TURNS. Free the matcher afterwards, even on failure. */
bool match_maps(matcher *m, const mapconv_map *first, const mapconv_map *second, unsigned flags,
                const mapconv_options *options, mapconv_report *report);
void matcher_free(matcher *m);

/* Pairs each solid of the second map that is still unpaired with a solid of the first that it could
 * have been cut from. The pairs go into `pieces`. */
bool pair_pieces(matcher *m, pairing *pieces);

/* Lays two solids on each other, moving the first if that makes them fit. False if nothing does. */
bool overlay_solids(matcher *m, size_t first, size_t second, overlay *o);

/* Gives side `index` of the overlay's first solid, and its partner. False if the side has no
 * partner. */
bool paired_appearances(const overlay *o, size_t index, appearance views[2]);

#endif
