/* Comparing the faces that two entities list, whatever ids their files give those faces. */
#ifndef INSPECT_LISTED_FACES_H
#define INSPECT_LISTED_FACES_H

#include "base/output.h"
#include "games/side_lists.h"
#include "match/matcher.h"

/* Zero the struct to start. */
typedef struct listed_faces {
    side_index indexes[2];
    table solid_numbers; /* by a brush's address: a number that only its partner has too */
} listed_faces;

bool listed_faces_begin(listed_faces *l, const matcher *m);

/* Sets `hash` to a hash of the faces that a list in one of the two maps stands for, or to 0 if it
 * stands for none. */
bool hash_listed_faces(listed_faces *l, int list, const mapconv_entity *entity, slice ids,
                       uint64_t *hash);

/* Puts where the first of the faces is that were hashed last in that map. */
void put_place_of_listed(output *out, const listed_faces *l, int list);

void listed_faces_free(listed_faces *l);

#endif
