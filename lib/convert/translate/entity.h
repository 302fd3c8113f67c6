/* An entity in another game by the base rules, which never change. Later rules start from this. */
#ifndef CONVERT_TRANSLATE_ENTITY_H
#define CONVERT_TRANSLATE_ENTITY_H

#include "mapconv.h"

/* Its class and its light. */
bool translate_entity(mapconv_map *map, mapconv_entity *entity, mapconv_game game);

#endif
