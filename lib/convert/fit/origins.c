#include "convert/fit/origins.h"

#include "games/meaning.h"

/* ericw-tools finds the origin of a rotate_ entity by its target, and subtracts that. */
static bool is_moved_by_origin(const mapconv_entity *entity)
{
    unsigned says = entity_meaning(entity);
    return (says & MEANS_MODEL || says == MEANS_TRIGGER) &&
           !(rules_of(entity->game)->habits & SUBTRACTS_ORIGIN) &&
           !text_starts_like(entity_class(entity), "rotate_");
}

static const mapconv_brush *origin_brush_of(const mapconv_entity *entity)
{
    for (size_t i = 0; i < entity->brush_count; i++)
        if (brush_meaning(&entity->brushes[i], 0) & MEANS_ORIGIN)
            return &entity->brushes[i];
    return NULL;
}

/* For a game that has only the key. */
static bool take_pivot(mapconv_map *map, mapconv_entity *entity, const mapconv_brush *pivot,
                       mesher *m)
{
    meshing result = make_polygons(m, pivot->faces, pivot->face_count);
    if (!has_volume(result) || !(entity_meaning(entity) & (MEANS_MODEL | MEANS_INVISIBLE)))
        return result != MESH_NO_MEMORY;
    return entity_set_point(
        map, entity, "origin",
        box_centre(box_around(EMPTY_BOX, m->mesh.vertices, m->mesh.vertex_count)));
}

static bool entity_turns(const mapconv_entity *entity)
{
    return text_contains_like(entity_class(entity), "rot") || entity_is(entity, "func_pendulum");
}

bool plan_origin(mapconv_map *map, mapconv_entity *entity, const mapconv_entity *old,
                 origin_plan *plan, mesher *m)
{
    *plan = (origin_plan){{0}};
    if (entity->game == old->game)
        return true;
    if (rules_of(entity->game)->habits & HAS_NO_TOOL_BRUSHES && origin_brush_of(old))
        return take_pivot(map, entity, origin_brush_of(old), m);
    if (!entity_origin(entity, &plan->origin) || vec3_equal(plan->origin, (vec3){0}) ||
        origin_brush_of(old) || is_moved_by_origin(entity) == is_moved_by_origin(old))
        return true;
    plan->shifts = is_moved_by_origin(old);
    plan->needs_brush = !plan->shifts && entity_turns(entity);
    bool keeps_key =
        plan->shifts || (plan->needs_brush && !(rules_of(old->game)->habits & HAS_NO_TOOL_BRUSHES));
    return keeps_key || entity_remove(map, entity, "origin");
}

void carry_unshifted(notebook *n, const mapconv_brush *brush, const mapconv_face *old)
{
    for (size_t i = 0; i < brush->face_count; i++)
        carry_mapping(n, brush, i, &old[i].projection);
    carry_planes(n, brush);
    for (size_t i = 0; i < brush->face_count; i++)
        carry_points(n, i, old[i].points);
}
