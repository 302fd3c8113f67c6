/* Messages about brushes whose polygons cannot be made as they stand. */
#ifndef MODEL_POLYGONS_H
#define MODEL_POLYGONS_H

#include "geometry/mesher.h"
#include "model/map.h"

/* What is wrong with a brush that has no volume, in words that can follow "the brush ". */
const char *meshing_fault(meshing result);

/* Warns of a brush that had to be turned the right way out, or that has no volume. */
void report_meshing(mapconv_report *report, mapconv_place place, meshing result);

#endif
