/* The surface of a $$M block, as flat convex polygons that face outwards. */
#ifndef GEOMETRY_SHELL_H
#define GEOMETRY_SHELL_H

#include "geometry/polygon.h"

/* A flat convex part of the surface: a face, or one triangle of a face that is bent or not
 * convex. */
typedef struct shell_part {
    size_t first, count; /* a range of the shell's `corners` */
    size_t face;
    vec3 points[3];
    plane plane;
} shell_part;

/* Zero a shell to start, and use it for one block after another. */
typedef struct shell {
    ARRAY(shell_part) parts;
    point_list corners;
    double tolerance; /* how far the noise in the block's numbers may have moved a vertex */
    bool closed;
    bool bent;   /* a face was not flat */
    bool turned; /* faces pointed into the solid */

    point_list face;
    ARRAY(struct shell_edge) edges;
} shell;

/* Builds a block's shell. A closed surface that faces inwards is taken as a solid written
 * backwards, unless it `may_be_room`: then it is a surface seen from inside, and counts as open. */
bool shell_build(shell *s, const mapconv_mesh *mesh, size_t face_count, bool may_be_room);

static inline polygon shell_part_polygon(const shell *s, const shell_part *part)
{
    return (polygon){s->corners.items + part->first, part->count};
}

double shell_volume(const shell *s);
double shell_area(const shell *s);

/* Whether no corner lies in front of any part. */
bool shell_is_convex(const shell *s);

/* Whether the polygon, which has that normal, lies in the plane and faces the same way. */
bool lies_in_plane(polygon p, vec3 normal, const plane *in, double tolerance);

/* Whether one brush holds the block face for face: part i is then face i. */
bool shell_is_one_brush(const shell *s, size_t face_count);

void shell_free(shell *s);

#endif
