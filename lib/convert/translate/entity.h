/* Saying in one game's keys what an entity means in another's. */
#ifndef CONVERT_TRANSLATE_ENTITY_H
#define CONVERT_TRANSLATE_ENTITY_H

#include "mapconv.h"

/* Its class and its light, by the base rules. */
bool translate_entity(mapconv_map *map, mapconv_entity *entity, mapconv_game game);

/* Moves the sun between worldspawn and an entity of its own. An entity that it makes comes last. */
bool translate_sun(mapconv_map *map, mapconv_game game);

/* Gives the keys of the map's sun entity, if it has one, to this world. */
bool give_world_its_sun(mapconv_map *map, mapconv_entity *world);

#endif
