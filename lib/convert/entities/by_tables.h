/* Giving one entity the class, flags, keys and place that mean in another game what its own did. */
#ifndef CONVERT_ENTITIES_BY_TABLES_H
#define CONVERT_ENTITIES_BY_TABLES_H

#include "convert/entities/edit.h"

/* `entity` is a copy of the one that `was` describes. */
entity_edit begin_edit(mapconv_map *map, const entity_facts *was, mapconv_entity *entity,
                       const play_rules *game);

/* By the tables alone: what depends on other entities is for convert/entities/. A mod's entity is
 * left as it is, and so is one that the game will skip. */
bool translate_by_tables(entity_edit *r);

/* Those that the game needs of every entity with its meaning. */
bool set_fixed_keys(entity_edit *r);

/* Hides it from the modes in which the other was hidden, as far as its game can. */
bool hide_like(entity_edit *r, const entity_facts *other);

#endif
