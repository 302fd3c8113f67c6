/* Passes over everything in a map. */
#ifndef MODEL_WALK_H
#define MODEL_WALK_H

#include "model/map.h"

/* Leaves each thing only its line and its column. */
void forget_source_text(mapconv_map *map);

void drop_notes(mapconv_map *map);

/* Notes that have been taken off a map for a while, with the key that names its original. Zero it
 * to start. */
typedef struct lifted_notes {
    ARRAY(struct lifted_note) notes;
    mapconv_entity *world, world_with_key;
    bool is_lifted;
} lifted_notes;

/* Put them back afterwards, even after a failure. The map must not change in between. */
bool lift_notes(mapconv_map *map, lifted_notes *lifted);
void put_back_notes(lifted_notes *lifted);

#endif
