/* Memory that the steps of fitting use for one brush after another. */
#ifndef CONVERT_FIT_SCRATCH_H
#define CONVERT_FIT_SCRATCH_H

#include "geometry/mesher.h"
#include "geometry/shell.h"
#include "model/map.h"

/* Zero the struct to start. */
typedef struct scratch {
    mesher mesher;
    shell shell;
    point_list polygon;
    face_list old_faces; /* the faces of the brush at hand, as they were */
} scratch;

static inline bool keep_old_faces(scratch *s, const mapconv_brush *brush)
{
    if (!array_resize(&s->old_faces, brush->face_count))
        return false;
    for (size_t i = 0; i < brush->face_count; i++)
        s->old_faces.items[i] = brush->faces[i];
    return true;
}

static inline void scratch_free(scratch *s)
{
    mesher_free(&s->mesher);
    shell_free(&s->shell);
    free(s->polygon.items);
    free(s->old_faces.items);
}

#endif
