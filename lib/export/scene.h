/* A level as triangles, in the map's own coordinates. Every export starts from this. */
#ifndef EXPORT_SCENE_H
#define EXPORT_SCENE_H

#include "textures/textures.h"

typedef struct vertex {
    vec3 position, normal;
    mapconv_texel texel;
} vertex;

/* Vertex numbers within a part, counter-clockwise seen from outside. */
typedef struct triangle {
    uint32_t corners[3];
} triangle;

/* A flat convex polygon, or one Bezier piece of a patch. */
typedef struct scene_part {
    size_t entity, texture; /* their numbers */
    size_t first_vertex, first_triangle;
    uint32_t vertex_count, triangle_count;
    unsigned face_meaning, brush_meaning;
    bool in_repeats; /* rather than in texels */
    bool encloses;   /* it is one side of a closed solid */
} scene_part;

/* Zero it to start. */
typedef struct scene {
    ARRAY(vertex) vertices;
    ARRAY(triangle) triangles;
    ARRAY(scene_part) parts; /* in the map's order */
    texture_set textures;    /* which have not been searched for */
} scene;

bool scene_build(scene *s, const mapconv_map *map, bool keep_hidden, mapconv_report *report);

/* Sorts the parts by entity, then by texture, then perhaps by meaning. */
void scene_sort(scene *s, bool by_meaning);

/* As mapconv_face_meaning gives it. */
unsigned part_meaning(const scene_part *p);

/* With its texture coordinates in repeats, once the textures have been searched for. */
mapconv_vertex part_vertex(const scene *s, const scene_part *p, size_t index);

void scene_free(scene *s);

#endif
