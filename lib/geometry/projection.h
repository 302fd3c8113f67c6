/* Texture projection: from each written form to a mapping, and back to the forms that have axes. */
#ifndef GEOMETRY_PROJECTION_H
#define GEOMETRY_PROJECTION_H

#include "geometry/angle.h"
#include "geometry/vector.h"

/* A texture that has slid by less than this is in place. */
#define TEXEL_TOLERANCE 0.005

/* A projection that holds its own axes, until a map has somewhere to keep them. */
typedef struct owned_projection {
    mapconv_projection projection; /* the `axes` pointer is not set */
    vec3 axes[2];
} owned_projection;

static inline bool form_has_axes(mapconv_form form)
{
    return form == MAPCONV_VALVE || form == MAPCONV_VECTORS || form == MAPCONV_PRIMITIVES;
}

static inline bool form_is_quark(mapconv_form form)
{
    return form == MAPCONV_QUARK_1 || form == MAPCONV_QUARK_2;
}

/* Whether a file of the `wanted` form can have such a face as it is. */
static inline bool form_fits(mapconv_form form, mapconv_form wanted)
{
    return form == wanted || (wanted == MAPCONV_STANDARD && form_is_quark(form));
}

/* A scale of 0 means 1. So does a scale that a float could not tell from 0. */
static inline double effective_scale(double scale)
{
    return fabs(scale) < 1 / NUMBER_LARGEST ? 1 : scale;
}

/* The world axes that Standard projects on, and the one that it drops. */
typedef struct base_plane {
    int a, b, dropped;
} base_plane;

/* q3map2 lets a later axis win only by more than this much of the unit normal; qbsp, by any. */
#define Q3MAP2_MARGIN 1e-4

static inline bool projects_with_margin(mapconv_game game)
{
    return game == MAPCONV_QUAKE3;
}

/* Ties go to Z, then X, as in qbsp; 4% of the faces in id's maps are exact ties. */
static inline base_plane base_plane_with(vec3 normal, double margin)
{
    double x = fabs(normal.x);
    double y = fabs(normal.y);
    double z = fabs(normal.z);
    bool x_leads = x > z + margin;
    if (y > (x_leads ? x : z) + margin)
        return (base_plane){AXIS_X, AXIS_Z, AXIS_Y};
    return x_leads ? (base_plane){AXIS_Y, AXIS_Z, AXIS_X} : (base_plane){AXIS_X, AXIS_Y, AXIS_Z};
}

/* The base plane that the compiler of the surface's game chooses, or qbsp's if the surface is
 * NULL. */
static inline base_plane base_plane_for(const vec3 points[3], const mapconv_surface *surface)
{
    vec3 normal = outward_normal(points);
    bool has_margin = surface && projects_with_margin(surface->game);
    return base_plane_with(normal, has_margin ? Q3MAP2_MARGIN * vec3_length(normal) : 0);
}

static inline base_plane base_plane_of(const mapconv_face *face)
{
    return base_plane_for(face->points, face->surface);
}

/* Whether Standard numbers would lay the texture otherwise if the face had that surface. */
static inline bool base_plane_differs(const mapconv_face *face, const mapconv_surface *other)
{
    return base_plane_of(face).dropped != base_plane_for(face->points, other).dropped;
}

static inline bool lies_in_base_plane(const mapconv_mapping *mapping, base_plane base)
{
    return vec3_get(mapping->axis[0], base.dropped) == 0 &&
           vec3_get(mapping->axis[1], base.dropped) == 0;
}

/* The U and V that Standard means on that face. */
void standard_axes(const mapconv_face *face, double degrees, vec3 axes[2]);

/* A Standard face as Valve 220, with the mapper's offset, rotation and scale. */
owned_projection upgraded(const mapconv_face *face);

/* A mapping as Valve 220, with axes of about unit length and scales of few decimals. */
owned_projection valve_of(const mapconv_mapping *mapping);

owned_projection vectors_of(const mapconv_mapping *mapping);

/* A mapping, which must be in texture repeats, as a brush primitive's matrix. */
owned_projection primitives_of(const mapconv_mapping *mapping, const vec3 points[3]);

/* The projection that keeps the texture on the face when that is moved. */
owned_projection shifted_projection(const mapconv_face *face, vec3 by);

/* Multiplies a mapping's two coordinates, as between repeats and texels. */
mapconv_mapping mapping_scaled(mapconv_mapping mapping, double s, double t);

#endif
