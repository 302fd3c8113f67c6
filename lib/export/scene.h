/* A level as triangles, in the map's own coordinates. Every export starts from this. */
#ifndef EXPORT_SCENE_H
#define EXPORT_SCENE_H

#include "geometry/bezier.h"
#include "textures/textures.h"

/* Vertex numbers within a part, counter-clockwise seen from outside. */
typedef struct triangle {
    uint32_t corners[3];
} triangle;

/* A flat convex polygon, or one Bezier piece of a patch. */
typedef struct scene_part {
    size_t entity, brush, texture; /* their numbers; one that is not shown has no texture */
    size_t first_vertex, first_triangle;
    uint32_t vertex_count, triangle_count;
    unsigned face_meaning, brush_meaning;
    double opacity;
    bool is_shown;   /* or else it is there only until the scene is finished */
    bool is_convex;  /* its brush is */
    bool is_wall;    /* its brush is a solid part of the world, with no fence */
    bool collides;   /* its brush stops or senses a player */
    bool is_of_hull; /* it is a copy, for --collision */
    bool in_repeats; /* rather than in texels */
    bool encloses;   /* it is one side of a closed solid */
} scene_part;

/* Zero it to start. */
typedef struct scene {
    ARRAY(surface_point) vertices;
    ARRAY(triangle) triangles;
    ARRAY(scene_part) parts; /* in the map's order */
    texture_set textures;    /* which have not been searched for */
} scene;

/* Leaves out the layers that are omitted from export. */
bool scene_build(scene *s, const mapconv_map *map, const mapconv_options *options,
                 mapconv_report *report);

/* Once the textures have been searched for: smooths, culls and adds hulls as the map and the
 * options ask, and drops the parts that are not shown. */
bool scene_finish(scene *s, const mapconv_map *map, const mapconv_options *options);

/* Sorts the parts by entity, then by hull, then by texture, and then by meaning or by opacity. */
void scene_sort(scene *s, bool by_meaning);

/* As mapconv_face_meaning gives it. */
unsigned part_meaning(const scene_part *p);

/* With its texture coordinates in repeats, once the textures have been searched for. */
mapconv_vertex part_vertex(const scene *s, const scene_part *p, size_t index);

void scene_free(scene *s);

#endif
