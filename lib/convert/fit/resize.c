/* Multiplying the size of a level, with its textures locked to its faces. */
#include "convert/fit/steps.h"
#include "games/lengths.h"

static vec3 resized_point(vec3 v, double factor)
{
    return (vec3){resized(v.x, factor), resized(v.y, factor), resized(v.z, factor)};
}

/* QuArK's forms take the mapping from the plane points, so theirs follows by itself. */
static bool resize_face(mapconv_map *map, mapconv_face *face, double factor)
{
    const mapconv_projection *p = &face->projection;
    const vec3 *old = face->points;
    draft d = {*p};
    for (int i = 0; i < 2; i++) {
        vec3 axis = p->axes ? p->axes[i] : (vec3){0};
        bool has_scale = p->form == MAPCONV_STANDARD || p->form == MAPCONV_VALVE;
        d.axes[i] = has_scale ? axis : vec3_tidy(vec3_divide(axis, factor), 1e-14);
        d.axes[i].z = p->form == MAPCONV_PRIMITIVES ? axis.z : d.axes[i].z;
        d.projection.scale[i] =
            has_scale ? resized(effective_scale(p->scale[i]), factor) : p->scale[i];
    }
    face_set_points(face, (vec3[]){resized_point(old[0], factor), resized_point(old[1], factor),
                                   resized_point(old[2], factor)});
    return face_set_projection(map, face, &d);
}

static bool resize_patch(mapconv_map *map, mapconv_brush *brush, double factor)
{
    mapconv_patch patch = *brush->patch;
    size_t count = patch.width * patch.height * CONTROL_NUMBERS;
    double *controls = arena_copy(map_arena(map), patch.controls, count, sizeof *controls);
    for (size_t i = 0; controls && i < count; i++)
        controls[i] = i % CONTROL_NUMBERS <= AXIS_Z ? resized(controls[i], factor) : controls[i];
    patch.controls = controls;
    return controls && brush_set_patch(map, brush, &patch);
}

static bool resize_mesh(mapconv_map *map, mapconv_brush *brush, double factor)
{
    mapconv_mesh mesh = *brush->mesh;
    vec3 *vertices = arena_take(map_arena(map), mesh.vertex_count, sizeof *vertices);
    for (size_t i = 0; vertices && i < mesh.vertex_count; i++)
        vertices[i] = resized_point(mesh.vertices[i], factor);
    mesh.vertices = vertices;
    brush->mesh = vertices ? arena_copy(map_arena(map), &mesh, 1, sizeof mesh) : NULL;
    return brush->mesh != NULL;
}

static bool resize_brush(mapconv_map *map, mapconv_brush *brush, double factor)
{
    brush->mesh = brush->mesh && brush->mesh->given ? brush->mesh : NULL;
    for (size_t i = 0; i < brush->face_count; i++)
        if (!resize_face(map, &brush->faces[i], factor))
            return false;
    return (!brush->mesh || resize_mesh(map, brush, factor)) &&
           (!brush->patch || resize_patch(map, brush, factor));
}

static bool resize_shown(mapconv_map *map, shown_entity *shown, size_t count, double factor)
{
    for (shown_entity *s = shown; s < END_OF(shown, count); s++) {
        box *added = &s->added.bounds;
        *added = (box){resized_point(added->low, factor), resized_point(added->high, factor)};
        if (!s->entity)
            continue;
        mapconv_entity *copy = arena_copy(map_arena(map), s->entity, 1, sizeof *copy);
        if (!copy || !resize_keys(map, copy, factor))
            return false;
        s->entity = copy;
    }
    return true;
}

bool resize_map(const conversion *c)
{
    double factor = factor_due(c);
    if (factor == 1)
        return true;
    c->report->no_way_back = true;
    mapconv_map *map = c->map;
    const entity_plan *p = c->entities;
    if (repeats_port(c) && !(resize_shown(map, p->shown.items, p->shown.count, factor) &&
                             resize_shown(map, p->made.items, p->made.count, factor)))
        return false;
    for (mapconv_entity *e = map->entities; e < END_OF(map->entities, map->entity_count); e++) {
        if (!resize_keys(map, e, factor))
            return false;
        for (size_t i = 0; i < e->brush_count; i++)
            if (!resize_brush(map, &e->brushes[i], factor))
                return false;
    }
    return true;
}
