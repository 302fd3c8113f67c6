/* Translating an entity by the base rules, which never change. Later rules start from the result.
 */
#ifndef CONVERT_BACK_BASE_ENTITY_H
#define CONVERT_BACK_BASE_ENTITY_H

#include "mapconv.h"

/* Translates the entity's class and the keys of its light. */
bool translate_entity_by_base_rules(mapconv_map *map, mapconv_entity *entity, mapconv_game game);

#endif
