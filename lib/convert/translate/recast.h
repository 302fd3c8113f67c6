/* Giving one entity the class, flags, keys and place that mean in another game what its own did. */
#ifndef CONVERT_TRANSLATE_RECAST_H
#define CONVERT_TRANSLATE_RECAST_H

#include "convert/translate/role.h"

/* `entity` is a copy of the one that `was` describes. */
role role_of(mapconv_map *map, const actor *was, mapconv_entity *entity, const play_rules *game);

/* By the tables alone: what depends on other entities is for convert/entities/. A mod's entity is
 * left as it is, and so is one that the game will skip. */
bool recast(role *r);

/* Those that the game needs of every entity with its meaning. */
bool set_fixed_keys(role *r);

/* Hides it from the modes in which the other was hidden, as far as its game can. */
bool hide_like(role *r, const actor *other);

#endif
