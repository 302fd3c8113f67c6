/* The entities of a format of brushes, in their order, and the notes of the entities that it leaves
 * out. Those notes go with the world's, which no edit removes, or else with the first entity's. */
#ifndef CONVERT_BRUSHES_OUTPUT_ENTITIES_H
#define CONVERT_BRUSHES_OUTPUT_ENTITIES_H

#include "convert/losses.h"
#include "convert/notes/carry.h"

/* Set `conversion`, and zero the rest. */
typedef struct output_entities {
    const conversion *conversion;
    entity_list entities;
    const mapconv_entity *world; /* among the map's; or NULL */
    table names;                 /* for the target's demands */
    unsigned rank;               /* the highest that an entity has had so far */

    bool has_keeper;
    size_t keeper; /* the entity that keeps the notes of those left out */
    output keepers_own, left_out;
    brush_list merged; /* brushes that join the world's */
} output_entities;

bool output_entities_begin(output_entities *r);

/* Whether the entity, which has its class in the target, goes into the world. */
bool output_entities_merges(const output_entities *r, const mapconv_entity *entity);

/* Moves the fitted brushes of such an entity into the world, and carries the entity. */
bool output_entities_merge(output_entities *r, const mapconv_entity *entity, mapconv_entity *old,
                           size_t position);

/* Gives the entity the keys that the target demands. Sets `keeps_place` if it will be read back in
 * its order. */
bool output_entities_admit(output_entities *r, mapconv_entity *entity, bool *keeps_place);

/* Appends the entity, with those notes. */
bool output_entities_add(output_entities *r, mapconv_entity *entity, output *notes);

/* Gives the map its entities if all has gone well, and frees. */
bool output_entities_finish(output_entities *r, bool ok);

#endif
