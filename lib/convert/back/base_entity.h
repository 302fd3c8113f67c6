/* An entity in another game by the base rules, which never change. Later rules start from this. */
#ifndef CONVERT_BACK_BASE_ENTITY_H
#define CONVERT_BACK_BASE_ENTITY_H

#include "mapconv.h"

/* Its class and its light. */
bool translate_entity_by_base_rules(mapconv_map *map, mapconv_entity *entity, mapconv_game game);

#endif
