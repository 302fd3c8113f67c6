/* Adding the one brush that an entity may need in the target: an origin brush, or a trigger's. */
#ifndef CONVERT_FIT_CUBES_H
#define CONVERT_FIT_CUBES_H

#include "convert/fit/axes.h"

/* With its note. It does nothing for a cube that has no meaning. */
bool add_cube(mapconv_entity *entity, cube wanted, losses *l, notebook *n, scratch *s);

#endif
