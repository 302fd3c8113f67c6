/* Texture projection: from each written form to a mapping, and back to the forms that have axes. */
#ifndef GEOMETRY_PROJECTION_H
#define GEOMETRY_PROJECTION_H

#include "geometry/angle.h"
#include "geometry/vector.h"

/* A texture that has slid by less than this is in place. */
#define TEXEL_TOLERANCE 0.005

/* A projection that holds its own axes, until a map has somewhere to keep them. */
typedef struct draft {
    mapconv_projection projection; /* its `axes` is not set */
    vec3 axes[2];
} draft;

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

/* A scale of 0 means 1. One that a float could not tell from 0 does too. */
static inline double effective_scale(double scale)
{
    return fabs(scale) < 1 / NUMBER_LARGEST ? 1 : scale;
}

/* The world axes that Standard projects on, and the one that it drops. */
typedef struct base_plane {
    int a, b, dropped;
} base_plane;

static inline base_plane base_plane_of(vec3 normal)
{
    /* Ties go to Z, then X, as in qbsp; 4% of the faces in id's maps are exact ties. */
    if (fabs(normal.z) >= fabs(normal.x) && fabs(normal.z) >= fabs(normal.y))
        return (base_plane){AXIS_X, AXIS_Y, AXIS_Z};
    if (fabs(normal.x) >= fabs(normal.y))
        return (base_plane){AXIS_Y, AXIS_Z, AXIS_X};
    return (base_plane){AXIS_X, AXIS_Z, AXIS_Y};
}

/* The U and V that Standard means on a face with these points. */
void standard_axes(const vec3 points[3], double degrees, vec3 axes[2]);

/* A Standard face as Valve 220, with the mapper's offset, rotation and scale. */
draft upgraded(const mapconv_face *face);

/* With axes of about unit length, and plain scales. */
draft valve_of(const mapconv_mapping *mapping);

draft vectors_of(const mapconv_mapping *mapping);

/* `mapping` is in texture repeats. */
draft primitives_of(const mapconv_mapping *mapping, const vec3 points[3]);

/* Multiplies the two coordinates, as between repeats and texels. */
mapconv_mapping mapping_scaled(mapconv_mapping mapping, double s, double t);

#endif
