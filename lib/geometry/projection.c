/* The formula of each form of projection. A mapping gives a texture coordinate as axis . point +
 * offset, and every form is converted to another through one. */
#include "geometry/projection.h"

/* Twelve decimals keep a texture within 1e-6 texel across the largest level. */
static const double axis_precision = 1e-12;
static const double offset_precision = 1e-9;

void standard_axes(const mapconv_face *face, double degrees, vec3 axes[2])
{
    base_plane base = base_plane_of(face);
    vec2 turn = direction_of(degrees);
    axes[0] = vec3_with(vec3_along(base.a, turn.a), base.b, turn.b);
    axes[1] = vec3_with(vec3_along(base.a, turn.b), base.b, 0 - turn.a);
}

/* The directions in the face's plane that a brush primitive's matrix counts along. */
static void primitive_basis(const vec3 points[3], vec3 basis[2])
{
    const double level = 1e-6; /* as in q3map2 */
    plane p;
    vec3 n = plane_through(points, &p) ? p.normal : (vec3){0, 0, 1};
    n = (vec3){fabs(n.x) < level ? 0 : n.x, fabs(n.y) < level ? 0 : n.y,
               fabs(n.z) < level ? 0 : n.z};
    double h = sqrt(n.x * n.x + n.y * n.y);
    basis[0] = h > 0 ? (vec3){-n.y / h, n.x / h, 0} : (vec3){0, 1, 0};
    basis[1] = h > 0 ? (vec3){n.z * n.x / h, n.z * n.y / h, -h} : (vec3){n.z, 0, 0};
}

static mapconv_mapping primitive_mapping(const mapconv_face *face)
{
    vec3 basis[2];
    primitive_basis(face->points, basis);
    mapconv_mapping mapping;
    for (int i = 0; i < 2; i++) {
        vec3 row = face->projection.axes[i];
        mapping.axis[i] = vec3_add(vec3_scale(basis[0], row.x), vec3_scale(basis[1], row.y));
        mapping.offset[i] = row.z;
    }
    return mapping;
}

/* In QuArK's forms, the first plane point is texel (0, 0), and the others are (128, 0) and (0,
 * -128). */
static bool quark_mapping(const mapconv_face *face, mapconv_mapping *mapping)
{
    const double span = 128;
    bool swapped = face->projection.form == MAPCONV_QUARK_1;
    vec3 u = vec3_sub(face->points[swapped ? 2 : 1], face->points[0]);
    vec3 v = vec3_sub(face->points[swapped ? 1 : 2], face->points[0]);
    vec3 n = vec3_cross(u, v);
    plane p;
    if (!plane_through(face->points, &p))
        return false;
    mapping->axis[0] = vec3_scale(vec3_cross(v, n), span / vec3_dot(n, n));
    mapping->axis[1] = vec3_scale(vec3_cross(n, u), -span / vec3_dot(n, n));
    for (int i = 0; i < 2; i++)
        mapping->offset[i] = -vec3_dot(mapping->axis[i], face->points[0]);
    return true;
}

mapconv_mapping mapconv_face_mapping(const mapconv_face *face)
{
    mapconv_mapping mapping = {0};
    if (!face || (form_has_axes(face->projection.form) && !face->projection.axes))
        return mapping;
    const mapconv_projection *p = &face->projection;
    if (p->form == MAPCONV_PRIMITIVES)
        return primitive_mapping(face);
    if (form_is_quark(p->form) && quark_mapping(face, &mapping))
        return mapping;
    if (form_has_axes(p->form))
        memcpy(mapping.axis, p->axes, sizeof mapping.axis);
    else
        standard_axes(face, p->rotation, mapping.axis);
    for (int i = 0; i < 2; i++) {
        if (p->scale[i] != 1)
            mapping.axis[i] = vec3_divide(mapping.axis[i], effective_scale(p->scale[i]));
        mapping.offset[i] = p->offset[i];
    }
    return mapping;
}

mapconv_texel mapconv_texel_at(const mapconv_mapping *mapping, vec3 point)
{
    if (!mapping)
        return (mapconv_texel){0};
    return (mapconv_texel){vec3_dot(mapping->axis[0], point) + mapping->offset[0],
                           vec3_dot(mapping->axis[1], point) + mapping->offset[1]};
}

owned_projection upgraded(const mapconv_face *face)
{
    owned_projection d = {.projection = face->projection};
    d.projection.form = MAPCONV_VALVE;
    standard_axes(face, d.projection.rotation, d.axes);
    /* ericw-tools takes a Valve scale of 0 as a reason to reset the whole mapping. */
    for (int i = 0; i < 2; i++)
        d.projection.scale[i] = effective_scale(d.projection.scale[i]);
    return d;
}

owned_projection valve_of(const mapconv_mapping *mapping)
{
    const double scale_slack = 1e-5; /* the axis makes up the difference, so this costs nothing */
    /* An axis is divided by its scale, so below this scale rounding it would slide the texture. */
    const double minute_scale = 1e-3;
    owned_projection d = {.projection.form = MAPCONV_VALVE};
    for (int i = 0; i < 2; i++) {
        double length = vec3_length(mapping->axis[i]);
        double scale = length > 0 ? number_tidy(1 / length, scale_slack / length) : 1;
        scale = effective_scale(scale);
        vec3 axis = vec3_scale(mapping->axis[i], scale);
        d.axes[i] = scale < minute_scale ? axis : vec3_tidy(axis, axis_precision);
        d.projection.scale[i] = scale;
        d.projection.offset[i] = number_tidy(mapping->offset[i], offset_precision);
    }
    return d;
}

owned_projection vectors_of(const mapconv_mapping *mapping)
{
    owned_projection d = {.projection = {.form = MAPCONV_VECTORS, .scale = {1, 1}}};
    for (int i = 0; i < 2; i++) {
        d.axes[i] = vec3_tidy(mapping->axis[i], axis_precision);
        d.projection.offset[i] = number_tidy(mapping->offset[i], offset_precision);
    }
    return d;
}

owned_projection primitives_of(const mapconv_mapping *mapping, const vec3 points[3])
{
    owned_projection d = {.projection = {.form = MAPCONV_PRIMITIVES, .scale = {1, 1}}};
    vec3 basis[2];
    primitive_basis(points, basis);
    /* The matrix counts from the plane's point that is nearest the origin. */
    vec3 normal = vec3_cross(basis[0], basis[1]);
    vec3 origin = vec3_scale(normal, vec3_dot(normal, points[1]));
    for (int i = 0; i < 2; i++) {
        vec3 axis = mapping->axis[i];
        vec3 row = {vec3_dot(axis, basis[0]), vec3_dot(axis, basis[1]),
                    vec3_dot(axis, origin) + mapping->offset[i]};
        d.axes[i] = vec3_tidy(row, axis_precision / 100); /* a repeat is many texels */
    }
    return d;
}

owned_projection shifted_projection(const mapconv_face *face, vec3 by)
{
    const mapconv_projection *p = &face->projection;
    mapconv_mapping mapping = mapconv_face_mapping(face);
    owned_projection d = {*p};
    for (int i = 0; i < 2; i++) {
        double slide = vec3_dot(mapping.axis[i], by);
        d.axes[i] = p->axes ? p->axes[i] : (vec3){0};
        if (p->form == MAPCONV_PRIMITIVES)
            d.axes[i].z = number_tidy(d.axes[i].z - slide, axis_precision);
        else if (!form_is_quark(p->form) && slide != 0) /* QuArK's moves with the points */
            d.projection.offset[i] = number_tidy(p->offset[i] - slide, offset_precision);
    }
    return d;
}

mapconv_mapping mapping_scaled(mapconv_mapping mapping, double s, double t)
{
    return (mapconv_mapping){{vec3_scale(mapping.axis[0], s), vec3_scale(mapping.axis[1], t)},
                             {mapping.offset[0] * s, mapping.offset[1] * t}};
}
