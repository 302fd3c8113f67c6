/* The ids of the sides of a VMF that is being written, and the entities' lists of them. */
#ifndef FORMATS_VMF_SIDE_IDS_H
#define FORMATS_VMF_SIDE_IDS_H

#include "base/output.h"
#include "games/side_lists.h"

/* Zero the struct to start. */
typedef struct side_ids {
    side_index index;
    table taken;        /* the ids that an entity lists or a face has brought */
    table of_repeats;   /* the new id of each face that shares one, by the face's address */
    uint32_t latest_id; /* that has been given out */
} side_ids;

bool side_ids_begin(side_ids *ids, const mapconv_map *map);

/* Gives a face an id that no other has. Call it once for each face. */
uint32_t give_side_id(side_ids *ids, const mapconv_face *face);

/* Puts one of the entity's side lists, with the ids that its faces get. False if some of those had
 * to be left out. */
bool put_side_list(output *out, side_ids *ids, const mapconv_entity *entity, slice list);

void side_ids_free(side_ids *ids);

#endif
