/* Applying the edits to one brush. */
#ifndef CONVERT_ORIGINAL_MERGE_BRUSH_H
#define CONVERT_ORIGINAL_MERGE_BRUSH_H

#include "match/pairing.h"
#include "model/map.h"

/* Set `map` and `is_stretched`, and zero the rest. */
typedef struct brush_merger {
    mapconv_map *map;  /* the map that the result belongs to */
    bool is_stretched; /* DarkRadiant has written the saved faces */
    const mapconv_brush *brushes[2];
    const vec3 *shift;    /* as given to merge_brush */
    vec3 centres[2];      /* the middle of each brush's plane points */
    bool may_be_mirrored; /* mirroring reverses the points of each face */
    pairing faces;
    face_list result;
} brush_merger;

/* Makes `brush` what `saved` is, which belongs to another map. Sets `edited` unless the editor has
 * only respelt and sorted the faces. `shift` is how far the brush has moved, or NULL if it has
 * another shape. */
bool merge_brush(brush_merger *m, mapconv_brush *brush, const mapconv_brush *saved,
                 const vec3 *shift, bool *edited);

void brush_merger_free(brush_merger *m);

#endif
