#include "convert/fit/origins.h"

#include "convert/translate/surface.h"
#include "games/meaning.h"
#include "textures/textures.h"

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

static bool make_cube(mapconv_map *map, mapconv_brush *brush, vec3 centre,
                      const mapconv_surface *surface, mapconv_form form)
{
    /* Bits 0, 1 and 2 of a corner are X, Y and Z. */
    static const int corners[6][3] = {{0, 2, 6}, {1, 5, 7}, {0, 4, 5},
                                      {2, 3, 7}, {0, 1, 3}, {4, 6, 7}};
    const double half = 8;
    *brush = (mapconv_brush){mapconv_allocate(map, COUNT_OF(corners), sizeof *brush->faces),
                             COUNT_OF(corners)};
    for (size_t f = 0; brush->faces && f < brush->face_count; f++) {
        mapconv_face *face = &brush->faces[f];
        *face = (mapconv_face){.surface = surface, .projection.scale = {1, 1}};
        for (int i = 0; i < 3; i++) {
            int c = corners[f][i];
            face->points[i] = vec3_add(
                centre, (vec3){c & 1 ? half : -half, c & 2 ? half : -half, c & 4 ? half : -half});
        }
        mapconv_mapping mapping = mapping_scaled(
            mapconv_face_mapping(face), 1.0 / USUAL_TEXTURE_SIDE, 1.0 / USUAL_TEXTURE_SIDE);
        draft d = primitives_of(&mapping, face->points);
        if (form == MAPCONV_PRIMITIVES && !face_set_projection(map, face, &d))
            return false;
    }
    return brush->faces != NULL;
}

bool add_origin_brush(mapconv_entity *entity, vec3 origin, losses *l, notebook *n, scratch *s)
{
    const conversion *c = n->conversion;
    const mapconv_surface *name =
        map_surface(c->map, &(mapconv_surface){text_of("origin"), c->home->game});
    const mapconv_surface *surface =
        name ? translate_for(c->map, name, (surface_request){ALL_RULES, .face = MEANS_ORIGIN},
                             c->target)
             : NULL;
    mapconv_brush *brushes =
        surface ? map_make_room(c->map, entity->brushes, entity->brush_count, sizeof *brushes)
                : NULL;
    if (!brushes)
        return false;
    entity->brushes = brushes;
    mapconv_brush *brush = &brushes[entity->brush_count++];
    if (!make_cube(c->map, brush, origin, surface, c->target->form) ||
        !fit_axes(brush, NULL, l, n, s))
        return false;
    carry_made_brush(n, brush);
    return hand_over_notes(n, &n->brush, &brush->notes);
}
