/* Applying the edits to one brush. */
#ifndef CONVERT_ORIGINAL_MERGE_BRUSH_H
#define CONVERT_ORIGINAL_MERGE_BRUSH_H

#include "match/pairing.h"
#include "model/map.h"

/* Zero it to start, and set the first. */
typedef struct brush_merger {
    mapconv_map *map; /* that the brushes belong to */
    const mapconv_brush *brushes[2];
    vec3 centres[2];      /* of their plane points */
    bool may_be_mirrored; /* which reverses the points of each face */
    pairing faces;
    face_list result;
} brush_merger;

/* Makes `brush` what `saved` is, which is of another map. Sets `edited` unless that was only
 * respelt and sorted. */
bool merge_brush(brush_merger *m, mapconv_brush *brush, const mapconv_brush *saved, bool same_shape,
                 bool *edited);

void brush_merger_free(brush_merger *m);

#endif
