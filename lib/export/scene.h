/* A level as triangles, in the map's own coordinates. Every export starts from a scene. */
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
    size_t entity, brush, texture; /* numbers; a part that is not shown has no texture */
    size_t first_vertex, first_triangle;
    uint32_t vertex_count, triangle_count;
    unsigned face_meaning, brush_meaning;
    double opacity;
    bool is_shown;  /* if false, the part is kept only until the scene is finished */
    bool is_convex; /* the part's brush is convex */
    bool is_wall;   /* the brush is a solid part of the world, with no fence texture */
    bool is_of_patch;
    bool is_of_hull; /* the part is a copy, for --collision */
    bool in_repeats; /* the texture coordinates are in repeats, and not in texels */
    bool encloses;   /* the part is one side of a closed solid */
} scene_part;

/* Zero a scene to start. */
typedef struct scene {
    ARRAY(surface_point) vertices;
    ARRAY(triangle) triangles;
    ARRAY(scene_part) parts; /* in the map's order */
    texture_set textures;    /* scene_build lists the textures, but does not search for them */
} scene;

/* Triangulates the map, without the layers that are omitted from export. */
bool scene_build(scene *s, const mapconv_map *map, const mapconv_options *options,
                 mapconv_report *report);

/* Smooths, culls and adds hulls as the map and the options ask, and drops the parts that are not
 * shown. The textures must have been searched for. */
bool scene_finish(scene *s, const mapconv_map *map, const mapconv_options *options);

/* Sorts the parts by entity, then by hull, then by texture, and then by meaning or by opacity. */
void scene_sort(scene *s, bool by_meaning);

/* The part's meaning, as mapconv_face_meaning gives it. */
unsigned part_meaning(const scene_part *p);

/* A vertex of a part, with its texture coordinates in repeats. The textures must have been searched
 * for. */
mapconv_vertex part_vertex(const scene *s, const scene_part *p, size_t index);

void scene_free(scene *s);

#endif
