/* Copying a map. */
#ifndef MODEL_COPY_H
#define MODEL_COPY_H

#include "model/map.h"

/* A map that shares nothing with this one; NULL when memory has run out. */
mapconv_map *map_copy(const mapconv_map *map);

#endif
