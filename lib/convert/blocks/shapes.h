/* Finding the polygons of the brushes that are to be blocks. A brush's polygons depend on nothing
 * else, so threads find them ahead of the fitter. */
#ifndef CONVERT_BLOCKS_SHAPES_H
#define CONVERT_BLOCKS_SHAPES_H

#include "convert/fit/scratch.h"

typedef struct shape {
    meshing result;    /* MESH_EMPTY for a patch, or for a block that has its own polygons */
    mapconv_mesh mesh; /* only if the brush has volume */
    bool gives_planes; /* a block of these polygons is read as just that brush */
} shape;

/* The result's mesh lasts until the scratch is next used. */
shape shape_of(const mapconv_brush *brush, scratch *s);

/* Whether a face's polygon gives its plane again. */
bool gives_plane(polygon p, const mapconv_face *face);

/* Takes brush number `index` on the caller's thread, and may change it. False ends the walk. */
typedef bool shape_step(void *context, size_t index, const shape *found);

/* Calls `step` for each of the entity's brushes, in order. */
bool each_shape(const mapconv_entity *entity, unsigned threads, scratch *s, shape_step *step,
                void *context);

#endif
