/* Planes to vertices: the solid that lies behind all the faces of a brush. */
#ifndef GEOMETRY_MESHER_H
#define GEOMETRY_MESHER_H

#include "geometry/half_edge.h"

/* A vertex this near a plane is on it. Plane points saved with six decimals miss each other by
 * about this much, and WED's floats could not tell such vertices apart. */
#define ON_PLANE 1e-5

typedef enum meshing {
    MESH_SOUND,
    MESH_TURNED, /* sound after some faces have been reversed */
    MESH_EMPTY,
    MESH_OPEN,
    MESH_NO_MEMORY,
} meshing;

static inline bool has_volume(meshing result)
{
    return result == MESH_SOUND || result == MESH_TURNED;
}

/* Zero a mesher to start, and use it for one brush after another. The results last until the next
 * brush. */
typedef struct mesher {
    mapconv_mesh mesh; /* if the brush has volume: closed, convex, clockwise and rounded */
    polyhedron solid;  /* the mesh's shape; a facet's side is the number of its face */
    ARRAY(plane)
    planes; /* one for each face, facing out; a zero normal if the points are in line */

    cut_scratch scratch;
    half_edge_mesh half_edges;
    ARRAY(uint32_t) starts, corners;
} mesher;

/* Meshes the planes as they are written, so the result is never MESH_TURNED. */
meshing make_polygons_as_written(mesher *m, const mapconv_face *faces, size_t count);

/* Meshes a brush. If it has no volume as written, faces are reversed where that gives a solid which
 * every face touches. */
meshing make_polygons(mesher *m, const mapconv_face *faces, size_t count);

static inline bool mesher_turned(const mesher *m, const mapconv_face *faces, size_t face)
{
    return vec3_dot(m->planes.items[face].normal, outward_normal(faces[face].points)) < 0;
}

static inline mapconv_polygon mesh_polygon(const mapconv_mesh *mesh, size_t face)
{
    return (mapconv_polygon){mesh->corners + mesh->starts[face],
                             mesh->starts[face + 1] - mesh->starts[face]};
}

/* The volume, in cubic units, at which qbsp3 starts to warn of a "microbrush". */
#define LEAST_VOLUME 1

/* A thickness, in units, that is under an editor's finest grid, and as near as compilers take a
 * point to be on a plane. */
#define LEAST_THICKNESS (0.1 - ON_PLANE)

/* The least depth of the solid behind any of its faces, or LEAST_THICKNESS if that is less. */
double mesher_thickness(const mesher *m);

/* Whether two planes of one brush are the same, facing the same way. */
bool planes_coincide(const plane *a, const plane *b);

void mesher_free(mesher *m);

#endif
