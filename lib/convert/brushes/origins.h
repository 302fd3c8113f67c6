/* Keeping a model where it was. With an "origin" key and no origin brush, some games move its
 * brushes by that much, and others leave them and only turn them about that point. */
#ifndef CONVERT_BRUSHES_ORIGINS_H
#define CONVERT_BRUSHES_ORIGINS_H

#include "convert/fit/axes.h"

/* What an entity's brushes need. */
typedef struct origin_plan {
    vec3 origin;
    bool shifts;      /* each must be moved by the origin, as its old game did */
    bool needs_brush; /* an origin brush must be added, since it turns */
} origin_plan;

/* For an entity that has been translated. Where it is enough to drop the key, this does so. */
bool plan_origin(mapconv_map *map, mapconv_entity *entity, const mapconv_entity *old,
                 origin_plan *plan, mesher *m);

/* For the brush at hand, once it is as the target will show it. */
void carry_unshifted(note_writer *n, const mapconv_brush *brush, const mapconv_face *old);

#endif
