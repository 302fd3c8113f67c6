#include "export/leak.h"

#include "games/bodies.h"
#include "games/meaning.h"
#include "geometry/flood.h"
#include "model/groups.h"

typedef struct leak_search {
    leak *leak;
    const mapconv_map *map;
    standing least; /* that seals */
    group_node *tree;
    hulls walls;
    flood flood;
    mesher mesher;
    point_list polygon;
} leak_search;

static bool add_wall(leak_search *s, const mapconv_brush *brush)
{
    meshing result = make_polygons_as_written(&s->mesher, brush->faces, brush->face_count);
    bool ok = result != MESH_NO_MEMORY;
    for (size_t i = 0; ok && has_volume(result) && i < brush->face_count; i++)
        ok = polygon_gather(&s->polygon, &s->mesher.mesh, i) &&
             (!s->polygon.count ||
              hulls_add_face(&s->walls, polygon_of(&s->polygon), s->mesher.planes.items[i]));
    return ok && (!has_volume(result) || hulls_end_one(&s->walls));
}

static bool add_walls(leak_search *s)
{
    const mapconv_entity *world = map_world(s->map);
    for (size_t e = 0; e < s->map->entity_count; e++) {
        const mapconv_entity *entity = &s->map->entities[e];
        if (!entity->brush_count || entity_is_omitted(s->map->entities, s->tree, e, world))
            continue;
        unsigned says = entity_meaning(entity);
        for (const mapconv_brush *b = entity->brushes; b < entity->brushes + entity->brush_count;
             b++) {
            standing stands = standing_of(b, says, brush_meaning(b, says));
            s->leak->has_detail |= stands == STANDS_AS_DETAIL;
            if (stands >= s->least && !add_wall(s, b))
                return false;
        }
    }
    hulls_plant(&s->walls);
    return true;
}

/* Sets `place` to 0 0 0, which compilers pass over, unless the entity must be indoors. */
static bool find_occupant(leak_search *s, size_t number, const mapconv_entity *world, vec3 *place)
{
    const mapconv_entity *entity = &s->map->entities[number];
    bool is_of_world = !number || (entity->brush_count &&
                                   !(entity_meaning(entity) & (MEANS_MODEL | MEANS_INVISIBLE)));
    *place = (vec3){0};
    if (is_of_world || entity_number(entity, "_nofill", 0) != 0 ||
        entity_number(entity, "_lightgrid_hint", 0) != 0 ||
        entity_is_omitted(s->map->entities, s->tree, number, world))
        return true;
    if (!find_pivot(entity, &s->mesher, place))
        return false;
    *place = hulls_hold(&s->walls, *place, ON_HULL) ? (vec3){0} : *place;
    return true;
}

/* The way may pass doors and tight corners before it comes to the gap. Up to there, it has walls on
 * all six sides. */
static vec3 find_gap(const hulls *walls, const point_list *way)
{
    vec3 gap = way->items[0];
    double narrowest = HUGE_VAL;
    for (size_t i = 0; i < way->count; i++) {
        double least = HUGE_VAL;
        double most = 0;
        for (int axis = AXIS_X; axis <= AXIS_Z; axis++) {
            double span = hulls_distance(walls, way->items[i], axis, 1) +
                          hulls_distance(walls, way->items[i], axis, -1);
            least = lesser(least, span);
            most = greater(most, span);
        }
        if (most < HUGE_VAL || (least <= narrowest + ON_HULL && least < HUGE_VAL)) {
            gap = way->items[i];
            narrowest = most < HUGE_VAL ? HUGE_VAL : least;
        }
    }
    return gap;
}

/* Of those that the outside reaches, it takes the one that it reaches first. */
static bool search(leak_search *s)
{
    const mapconv_entity *world = map_world(s->map);
    size_t least = NOT_REACHED;
    vec3 start = {0};
    for (size_t i = 0; i < s->map->entity_count; i++) {
        vec3 place;
        if (!find_occupant(s, i, world, &place))
            return false;
        if (vec3_equal(place, (vec3){0}))
            continue;
        if (!s->flood.cells.count && !flood_from_outside(&s->flood, &s->walls))
            return false;
        size_t depth = flood_depth(&s->flood, place);
        s->leak->entity = depth < least ? i : s->leak->entity;
        start = depth < least ? place : start;
        least = depth < least ? depth : least;
    }
    s->leak->is_too_tangled = s->flood.partition.is_too_tangled;
    if (least == NOT_REACHED || !flood_way_out(&s->flood, start, &s->leak->way))
        return least == NOT_REACHED;
    s->leak->gap = find_gap(&s->walls, &s->leak->way);
    return true;
}

bool find_leak(leak *l, const mapconv_map *map, bool detail_seals)
{
    if (rules_of(map->format->game)->speech == SPEAKS_BY_BLOCK)
        return true;
    leak_search s = {l, map, detail_seals ? STANDS_AS_DETAIL : STANDS_AS_WALL,
                     group_tree(map->entities, map->entity_count)};
    bool ok = s.tree && add_walls(&s) && search(&s);
    free(s.tree);
    hulls_free(&s.walls);
    flood_free(&s.flood);
    mesher_free(&s.mesher);
    free(s.polygon.items);
    return ok;
}
