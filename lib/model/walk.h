/* Passes over a whole map that remove its source text or its notes. */
#ifndef MODEL_WALK_H
#define MODEL_WALK_H

#include "model/map.h"

/* Drops the source text of every part of the map, and keeps only its line and its column. */
void forget_source_text(mapconv_map *map);

void drop_notes(mapconv_map *map);

/* The notes that have been taken off a map for a while, with the key that names its original. Zero
 * the struct to start. */
typedef struct detached_notes {
    ARRAY(struct detached_note) notes;
    mapconv_entity *world, world_with_key;
    bool is_detached;
} detached_notes;

/* Takes the notes off a map. Call put_back_notes afterwards, even after a failure, and do not
 * change the map in between. */
bool detach_notes(mapconv_map *map, detached_notes *detached);
void put_back_notes(detached_notes *detached);

#endif
