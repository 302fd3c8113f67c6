/* Finding what will break a compile or an editor.
 *
 * An error is what today's tools refuse, or leave out of the level. A warning is what they accept,
 * but perhaps not as the mapper meant it. */
#include "games/meaning.h"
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

static bool check_brushes(checker *c, const mapconv_entity *entity, bool with_textures)
{
    c->entity = entity;
    c->class_meaning = entity_meaning(entity);
    for (size_t i = 0; i < entity->brush_count; i++) {
        c->brush = &entity->brushes[i];
        if (!check_solid(c) || (with_textures && !gather_textures(c)))
            return false;
        check_surfaces(c);
    }
    return true;
}

bool mapconv_check(const mapconv_map *map, const mapconv_options *options, mapconv_report *report)
{
    checker c = {.map = map, .game = rules_of(map->format->game), .report = report};
    bool with_textures = options && options->texture_paths && options->texture_paths[0];
    check_dialect(&c);
    bool ok = check_entities(&c);
    for (size_t i = 0; ok && i < map->entity_count; i++)
        ok = check_brushes(&c, &map->entities[i], with_textures);
    if (ok && with_textures)
        ok = check_textures(&c, options);
    textures_free(&c.textures);
    mesher_free(&c.mesher);
    shell_free(&c.shell);
    return report_outcome(report, ok);
}
