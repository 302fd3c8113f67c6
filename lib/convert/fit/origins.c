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

static bool has_origin_brush(const mapconv_entity *entity)
{
    for (size_t i = 0; i < entity->brush_count; i++)
        if (brush_meaning(&entity->brushes[i], 0) & MEANS_ORIGIN)
            return true;
    return false;
}

static bool entity_turns(const mapconv_entity *entity)
{
    return text_contains_like(entity_class(entity), "rot") || entity_is(entity, "func_pendulum");
}

bool plan_origin(mapconv_map *map, mapconv_entity *entity, const mapconv_entity *old,
                 origin_plan *plan)
{
    *plan = (origin_plan){{0}};
    if (!entity->brush_count || entity->game == old->game ||
        !entity_origin(entity, &plan->origin) || vec3_equal(plan->origin, (vec3){0}) ||
        has_origin_brush(old) || is_moved_by_origin(entity) == is_moved_by_origin(old))
        return true;
    plan->shifts = is_moved_by_origin(old);
    plan->needs_brush = !plan->shifts && entity_turns(entity);
    return plan->shifts || plan->needs_brush || entity_remove(map, entity, "origin");
}

void carry_unshifted(notebook *n, const mapconv_brush *brush, const mapconv_face *old)
{
    for (size_t i = 0; i < brush->face_count; i++)
        carry_mapping(n, brush, i, &old[i].projection);
    carry_planes(n, brush);
    for (size_t i = 0; i < brush->face_count; i++)
        carry_points(n, i, old[i].points);
}
