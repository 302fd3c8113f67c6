/* A scene as modelling programs want it: in metres, with Y up, and sorted by material. */
#ifndef EXPORT_MODEL_H
#define EXPORT_MODEL_H

#include "export/scene.h"

typedef struct model_vertex {
    float position[3], normal[3];
    float uv[2]; /* in repeats, right and down from the image's top left corner */
} model_vertex;

/* A texture, as some faces show it. */
typedef struct material {
    size_t texture;
    double opacity;
    size_t variant; /* how many before it have that texture */
} material;

/* All the parts of one entity that have one material; or else those of one hull, which has none. */
typedef struct batch {
    size_t entity, material;
    const scene_part *parts, *parts_end;
    size_t vertex_count, triangle_count;
} batch;

/* Zero it to start. */
typedef struct model {
    scene scene;
    ARRAY(batch) batches;      /* by entity, with its hulls last */
    ARRAY(material) materials; /* by texture */
    ARRAY(vec3) pivots;        /* of each entity */
    double units_per_metre;
} model;

/* Also finds the textures, and warns of those that it has no image for. */
bool model_build(model *m, mapconv_map *map, const mapconv_options *options,
                 mapconv_report *report);

void model_position(const model *m, vec3 point, float position[3]);

/* With its position counted from that point. */
model_vertex model_vertex_of(const model *m, const scene_part *p, size_t index, vec3 from);

/* Whether the batch is the first of its entity's faces, or a hull. */
static inline bool starts_mesh(const model *m, const batch *b)
{
    return b == m->batches.items || b->entity != b[-1].entity || b->parts->is_of_hull;
}

/* Of a hull: "solid", "clip" or "trigger". */
const char *hull_contents(const batch *b);

/* A name that no other hull has, and whose ending makes Godot take it for collision alone. */
void put_hull_name(output *out, const batch *b);

/* A layer's or a group's own, or else the targetname, or else the class. */
slice entity_title(const mapconv_entity *entity);

void model_free(model *m);

/* With no more digits than a float needs. */
void put_floats(output *out, const float *values, size_t count, const char *between);

#endif
