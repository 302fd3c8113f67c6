/* Copying a map. */
#ifndef MODEL_COPY_H
#define MODEL_COPY_H

#include "model/map.h"

/* A map that shares nothing with this one; NULL when memory has run out. */
mapconv_map *map_copy(const mapconv_map *map);

/* These make a struct that points into another map into a copy that belongs to this one. */
bool map_own_brush(mapconv_map *map, mapconv_brush *brush);
bool map_own_entity(mapconv_map *map, mapconv_entity *entity);

#endif
