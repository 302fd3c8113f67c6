/* A scene as modelling programs want it: in metres, with Y up, and sorted by material. */
#ifndef EXPORT_MODEL_H
#define EXPORT_MODEL_H

#include "export/scene.h"

typedef struct model_vertex {
    float position[3], normal[3];
    float uv[2]; /* in repeats, right and down from the image's top left corner */
} model_vertex;

/* All the parts of one entity that have one texture. */
typedef struct batch {
    size_t entity, texture;
    const scene_part *parts, *parts_end;
    size_t vertex_count, triangle_count;
} batch;

/* Zero it to start. */
typedef struct model {
    scene scene;
    ARRAY(batch) batches; /* by entity, and then by texture */
    double units_per_metre;
} model;

/* Also finds the textures, and warns of those that it has no image for. */
bool model_build(model *m, mapconv_map *map, const mapconv_options *options,
                 mapconv_report *report);

void model_position(const model *m, vec3 point, float position[3]);

model_vertex model_vertex_of(const model *m, const scene_part *p, size_t index);

void model_free(model *m);

/* With no more digits than a float needs. */
void put_floats(output *out, const float *values, size_t count, const char *between);

#endif
