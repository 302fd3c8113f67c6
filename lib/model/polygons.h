/* Giving brushes their polygons. */
#ifndef MODEL_POLYGONS_H
#define MODEL_POLYGONS_H

#include "geometry/carve.h"
#include "model/map.h"

/* What is wrong with a brush that has no volume, to follow "the brush ". */
const char *carving_fault(carving result);

/* Warns of a brush that had to be turned, or that has no volume. */
void report_carving(mapconv_report *report, mapconv_place place, carving result);

#endif
