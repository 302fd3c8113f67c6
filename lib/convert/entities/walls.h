/* What stops a player, a monster or a pick-up: the world, its groups and its detail, and clip. */
#ifndef CONVERT_ENTITIES_WALLS_H
#define CONVERT_ENTITIES_WALLS_H

#include "geometry/box_tree.h"
#include "geometry/mesher.h"
#include "match/spots.h"
#include "model/entity.h"

/* Set the first two, and zero the rest. The walls are found when they are first needed. */
typedef struct walls {
    const mapconv_entity *entities;
    size_t entity_count;
    bool are_found;
    ARRAY(const mapconv_brush *) brushes;
    ARRAY(boxed) tree;
    ARRAY(spot) point_entities; /* the point entities, which a sealed level has inside it */
    mesher mesher;
    face_list faces;
} walls;

/* These are false when memory has run out. */
bool is_clear(walls *w, box space, bool *clear);
bool is_in_sight(walls *w, vec3 from, vec3 to, bool *in_sight);

/* Whether an entity that is moved so will not make the level leak. */
bool stays_inside(walls *w, vec3 from, vec3 to, bool *stays);
bool is_inside_level(walls *w, vec3 place, bool *is);

/* Moves the place to the nearest point entity's, unless that can see it. */
bool move_inside(walls *w, vec3 *place);

void walls_free(walls *w);

#endif
