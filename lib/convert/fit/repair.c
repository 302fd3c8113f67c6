/* Mending brushes on request: the one conversion that changes planes. */
#include "convert/fit/steps.h"
#include "model/polygons.h"
#include "model/trivia.h"

typedef struct repairer {
    mapconv_map *map;
    mapconv_report *report;
    mesher mesher;
    bool changed;
} repairer;

static void list_repair(repairer *r, mapconv_place place, const char *what)
{
    mapconv_message message = {
        .severity = MAPCONV_NOTE, .code = "repaired", .place = place, .count = 1};
    report_add(r->report, message, "%s", what);
    r->report->no_way_back = r->changed = true;
}

static const char *why_idle(const mesher *c, size_t face)
{
    const plane *planes = c->planes.items;
    if (!plane_exists(&planes[face]))
        return "dropped a face whose points are in line";
    for (size_t i = 0; i < c->planes.count; i++)
        if (mesh_polygon(&c->mesh, i).count && planes_coincide(&planes[i], &planes[face]))
            return "dropped a face that repeats another's plane";
    return "dropped a face whose plane touches nothing";
}

/* In an open brush, only a face that has no plane is known to be of no use. */
static bool repair_faces(repairer *r, const mapconv_entity *entity, mapconv_brush *brush, bool open)
{
    size_t kept = 0;
    for (size_t i = 0; i < brush->face_count; i++) {
        mapconv_face *face = &brush->faces[i];
        mapconv_place place = face_place(r->map, entity, brush, face);
        if (open ? !plane_exists(&r->mesher.planes.items[i])
                 : !mesh_polygon(&r->mesher.mesh, i).count) {
            list_repair(r, place, why_idle(&r->mesher, i));
            if (!source_inherit_comments(r->map, &brush->open, &face->source))
                return false;
            continue;
        }
        if (!open && mesher_turned(&r->mesher, brush->faces, i)) {
            list_repair(r, place, "turned a face that pointed inwards");
            face_turn(face);
        }
        brush->faces[kept++] = *face;
    }
    brush->mesh = kept == brush->face_count ? brush->mesh : NULL;
    brush->face_count = kept;
    return true;
}

/* An open brush is a mapper's work that lacks a face, so it is left for them to close. */
static bool repair_entity(repairer *r, mapconv_entity *entity)
{
    size_t kept = 0;
    for (size_t i = 0; i < entity->brush_count; i++) {
        mapconv_brush *brush = &entity->brushes[i];
        mapconv_place place = brush_place(r->map, entity, brush);
        meshing result = make_polygons(&r->mesher, brush->faces, brush->face_count);
        if (result == MESH_NO_MEMORY ||
            (result != MESH_EMPTY && !repair_faces(r, entity, brush, result == MESH_OPEN)))
            return false;
        if (result == MESH_OPEN)
            report_case(r->report, MAPCONV_WARNING, place, "not-repaired",
                        "the brush %s; add the missing face in an editor", meshing_fault(result));
        if ((result != MESH_EMPTY && brush->face_count) || brush->patch)
            entity->brushes[kept++] = *brush;
        else
            list_repair(r, place, "dropped an empty brush");
    }
    entity->brush_count = kept;
    return true;
}

bool repair_brushes(mapconv_map *map, mapconv_report *report, bool *changed)
{
    repairer r = {.map = map, .report = report};
    bool ok = true;
    for (size_t i = 0; ok && i < map->entity_count; i++)
        ok = repair_entity(&r, &map->entities[i]);
    mesher_free(&r.mesher);
    *changed = r.changed;
    return ok;
}
