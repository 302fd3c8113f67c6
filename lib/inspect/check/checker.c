#include "inspect/check/checker.h"

mapconv_place place_in_brush(const checker *c, const mapconv_face *face)
{
    mapconv_place place = face ? face_place(c->map, c->entity, c->brush, face)
                               : brush_place(c->map, c->entity, c->brush);
    if (!c->mesh || !c->mesh->vertex_count)
        return place_at(place, brush_position(c->brush));
    mapconv_polygon p = {0};
    if (face)
        p = mesh_polygon(c->mesh, (size_t)(face - c->brush->faces));
    if (!p.count)
        return place_at(place, middle_of(c->mesh->vertices, c->mesh->vertex_count));
    vec3 sum = {0};
    for (size_t i = 0; i < p.count; i++)
        sum = vec3_add(sum, c->mesh->vertices[p.corners[i]]);
    return place_at(place, vec3_divide(sum, (double)p.count));
}
