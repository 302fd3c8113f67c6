/* What brushes are to a compiler and an engine, beyond their meanings: what seals a level, what is
 * seen through, and what an entity turns about. */
#ifndef GAMES_BODIES_H
#define GAMES_BODIES_H

#include "geometry/mesher.h"
#include "model/entity.h"

typedef enum standing {
    STANDS_APART, /* it is no solid part of the world */
    STANDS_AS_DETAIL,
    STANDS_AS_WALL, /* it seals the level */
} standing;

/* The meanings are those of its entity, and its own. */
standing standing_of(const mapconv_brush *brush, unsigned class_meaning, unsigned meaning);

/* From 0 to 1, whatever its picture has. `meaning` is the face's. */
double face_opacity(const mapconv_entity *entity, const mapconv_surface *surface, unsigned meaning);

/* NULL if it has none. */
const mapconv_brush *origin_brush_of(const mapconv_entity *entity);

/* The centre of its origin brush, or else its origin, or else 0 0 0. False if memory ran out. */
bool find_pivot(const mapconv_entity *entity, mesher *m, vec3 *pivot);

#endif
