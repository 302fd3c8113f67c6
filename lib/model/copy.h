/* Copying a map. */
#ifndef MODEL_COPY_H
#define MODEL_COPY_H

#include "model/map.h"

/* A copy that shares nothing with the map; NULL when memory has run out. */
mapconv_map *map_copy(const mapconv_map *map);

/* Turns a brush or an entity that points into another map into a copy that belongs to `map`. */
bool map_own_brush(mapconv_map *map, mapconv_brush *brush);
bool map_own_entity(mapconv_map *map, mapconv_entity *entity);

#endif
