#include "convert/fit/steps.h"
#include "games/game.h"
#include "games/lamp.h"
#include "games/records.h"

static double times(double value, double factor)
{
    return number_tidy(value * factor, fabs(value * factor) * 1e-14 + 1e-10);
}

static vec3 point_times(vec3 v, double factor)
{
    return (vec3){times(v.x, factor), times(v.y, factor), times(v.z, factor)};
}

/* QuArK's mapping goes with the points. */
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
            has_scale ? times(effective_scale(p->scale[i]), factor) : p->scale[i];
    }
    face_set_points(face, (vec3[]){point_times(old[0], factor), point_times(old[1], factor),
                                   point_times(old[2], factor)});
    return face_set_projection(map, face, &d);
}

static bool resize_patch(mapconv_map *map, mapconv_brush *brush, double factor)
{
    mapconv_patch patch = *brush->patch;
    size_t count = patch.width * patch.height * CONTROL_NUMBERS;
    double *controls = arena_copy(map_arena(map), patch.controls, count, sizeof *controls);
    for (size_t i = 0; controls && i < count; i++)
        controls[i] = i % CONTROL_NUMBERS <= AXIS_Z ? times(controls[i], factor) : controls[i];
    patch.controls = controls;
    return controls && brush_set_patch(map, brush, &patch);
}

static bool resize_mesh(mapconv_map *map, mapconv_brush *brush, double factor)
{
    mapconv_mesh mesh = *brush->mesh;
    vec3 *vertices = arena_take(map_arena(map), mesh.vertex_count, sizeof *vertices);
    for (size_t i = 0; vertices && i < mesh.vertex_count; i++)
        vertices[i] = point_times(mesh.vertices[i], factor);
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

/* Multiplies the value's numbers from number `first` on. */
static bool resize_value(mapconv_map *map, mapconv_entity *entity, const char *key, size_t first,
                         double factor)
{
    double numbers[4];
    size_t count = entity_numbers(entity, key, numbers, COUNT_OF(numbers));
    for (size_t i = first; i < count; i++)
        numbers[i] = times(numbers[i], factor);
    return first >= count || entity_set_numbers(map, entity, key, numbers, count);
}

/* A strength is the reach too, and stands alone or after a colour. */
static bool resize_strength(mapconv_map *map, mapconv_entity *entity, const lamp *l, double factor)
{
    static const char *const keys[] = {"light", "_light"};
    bool is_given = false;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        double numbers[4];
        size_t count = entity_numbers(entity, keys[i], numbers, COUNT_OF(numbers));
        size_t last = count < 3 ? 0 : 3;
        numbers[last] =
            times(last < count && numbers[last] != 0 ? numbers[last] : l->strength, factor);
        is_given |= count > 0;
        if (count && !entity_set_numbers(map, entity, keys[i], numbers, last + 1))
            return false;
    }
    return is_given || entity_set_number(map, entity, keys[0], times(l->strength, factor));
}

static bool resize_entity(mapconv_map *map, mapconv_entity *entity, double factor)
{
    const game_rules *game = rules_of(entity->game);
    lamp l = lamp_of(entity, NULL);
    bool has_reach = l.kind != LAMP_POINT && l.kind != LAMP_SPOT;
    bool ok = resize_value(map, entity, "origin", 0, factor);
    for (const char *const *key = game->lamps->lengths; ok && l.kind != LAMP_NONE && key && *key;
         key++) {
        has_reach |= vec3_reach(entity_vector(entity, *key)) > 0;
        ok = resize_value(map, entity, *key, 0, factor);
    }
    for (size_t i = 0; ok && i < entity->pair_count; i++) {
        char key[SHOWN_SIZE];
        slice name = entity->pairs[i].key;
        snprintf(key, sizeof key, "%.*s", (int)text_head(name, sizeof key).length, name.bytes);
        ok = !is_record_length(entity, name) || resize_value(map, entity, key, 0, factor);
    }
    return ok && (has_reach || (entity_number(entity, "_sun", 0) != 0) ||
                  resize_strength(map, entity, &l, factor));
}

static bool resize_showings(mapconv_map *map, showing *showings, size_t count, double factor)
{
    for (showing *s = showings; s < END_OF(showings, count); s++) {
        box *added = &s->added.bounds;
        *added = (box){point_times(added->low, factor), point_times(added->high, factor)};
        if (!s->entity)
            continue;
        mapconv_entity *copy = arena_copy(map_arena(map), s->entity, 1, sizeof *copy);
        if (!copy || !resize_entity(map, copy, factor))
            return false;
        s->entity = copy;
    }
    return true;
}

bool resize_map(const conversion *c, double factor)
{
    mapconv_map *map = c->map;
    const entity_plan *p = c->entities;
    if (repeats_port(c) && !(resize_showings(map, p->shown.items, p->shown.count, factor) &&
                             resize_showings(map, p->made.items, p->made.count, factor)))
        return false;
    for (mapconv_entity *e = map->entities; e < END_OF(map->entities, map->entity_count); e++) {
        if (!resize_entity(map, e, factor))
            return false;
        for (size_t i = 0; i < e->brush_count; i++)
            if (!resize_brush(map, &e->brushes[i], factor))
                return false;
    }
    return true;
}
