/* Checking the structs that a caller has filled, before the library relies on them. */
#ifndef FORMATS_ADOPT_H
#define FORMATS_ADOPT_H

#include "model/map.h"

/* What makes the face unusable in any format, to follow "the face has "; or NULL. */
const char *face_fault(const mapconv_face *face);

/* Checks a map that a caller's reader has filled, and gives the map its own copy of each
 * surface. */
bool adopt_map(mapconv_map *map, mapconv_report *report);

/* Checks and copies each surface that a caller has put straight into a face of the map. */
bool adopt_surfaces(mapconv_map *map, mapconv_report *report);

#endif
