/* Taking in structs that a caller has filled, which nothing has checked. */
#ifndef FORMATS_ADOPT_H
#define FORMATS_ADOPT_H

#include "model/map.h"

/* What makes the face unusable in any format, to follow "the face has "; or NULL. */
const char *face_fault(const mapconv_face *face);

/* For a map that a caller's reader has filled: checks it, and gives it surfaces of its own. */
bool adopt_map(mapconv_map *map, mapconv_report *report);

/* For any map: takes in each surface that a caller has put straight into a face. */
bool adopt_surfaces(mapconv_map *map, mapconv_report *report);

#endif
