/* Detail that keeps the outside out of a level. Few compilers let it, so in another game those
 * brushes become part of the world. */
#include "convert/brushes/steps.h"
#include "export/leak.h"
#include "games/brush_properties.h"
#include "games/meaning.h"
#include "geometry/hulls.h"

typedef struct sealer {
    point_list outer_walls;
    ARRAY(box_node) tree; /* of the points */
    mesher mesher;
} sealer;

/* A brush that is detail by its class does not seal the level at home either. */
static bool may_seal(const mapconv_brush *brush, unsigned says)
{
    return !(says & MEANS_DETAIL) &&
           solidity_of(brush, says, brush_meaning(brush, says)) == SOLID_DETAIL;
}

static bool has_detail(const mapconv_map *map)
{
    for (const mapconv_entity *e = map->entities; e < END_OF(map->entities, map->entity_count);
         e++) {
        unsigned says = entity_meaning(e);
        for (size_t i = 0; i < e->brush_count; i++)
            if (may_seal(&e->brushes[i], says))
                return true;
    }
    return false;
}

/* Leaves `outer_walls` empty unless it is the detail that makes the difference. */
static bool find_skin(sealer *s, const mapconv_map *map)
{
    leak without = {0};
    leak with = {.outer_walls = &s->outer_walls};
    bool ok =
        find_leak(&without, map, false) && (!without.way.count || find_leak(&with, map, true));
    for (size_t i = 0; ok && !with.way.count && i < s->outer_walls.count; i++)
        ok =
            array_push(&s->tree, (box_node){{s->outer_walls.items[i], s->outer_walls.items[i]}, i});
    box_tree_build(s->tree.items, s->tree.count);
    free(without.way.items);
    free(with.way.items);
    return ok;
}

static bool is_outside_brush(void *context, size_t point)
{
    const sealer *s = context;
    for (size_t i = 0; i < s->mesher.planes.count; i++)
        if (plane_height(&s->mesher.planes.items[i], s->outer_walls.items[point]) > ON_HULL)
            return true;
    return false;
}

static bool mark_if_in_skin(sealer *s, mapconv_brush *brush)
{
    meshing result = make_polygons_as_written(&s->mesher, brush->faces, brush->face_count);
    if (!has_volume(result))
        return result != MESH_NO_MEMORY;
    box bounds = box_around(EMPTY_BOX, s->mesher.mesh.vertices, s->mesher.mesh.vertex_count);
    if (!box_tree_search(s->tree.items, s->tree.count, &(box_search){bounds, is_outside_brush, s}))
        brush->open.changed |= SEALS_LEVEL;
    return true;
}

static bool mark_entity(const conversion *c, sealer *s, mapconv_entity *entity)
{
    unsigned says = entity_meaning(entity);
    for (size_t i = 0; i < entity->brush_count; i++) {
        mapconv_brush *brush = &entity->brushes[i];
        if (may_seal(brush, says) && !mark_if_in_skin(s, brush))
            return false;
        if (brush->open.changed & SEALS_LEVEL && !repeats_port(c))
            report_case(c->report, MAPCONV_NOTE, brush_place(c->map, entity, brush), "sealed",
                        "a detail brush has become part of the world, since the level would leak "
                        "in %s without it",
                        rules_of(c->target->game)->title);
    }
    return true;
}

bool find_sealing_detail(const conversion *c)
{
    bool seals_only_at_home = rules_of(c->home->game)->quirks.brushes.detail_seals &&
                              !rules_of(c->target->game)->quirks.brushes.detail_seals;
    if (!seals_only_at_home || !has_detail(c->map))
        return true;
    sealer s = {0};
    bool ok = find_skin(&s, c->map);
    for (size_t i = 0; ok && s.tree.count && i < c->map->entity_count; i++)
        ok = mark_entity(c, &s, &c->map->entities[i]);
    free(s.outer_walls.items);
    free(s.tree.items);
    mesher_free(&s.mesher);
    return ok;
}
