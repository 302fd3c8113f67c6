/* The public calls that give a map's brushes their polygons, which geometry/mesher.c makes. */
#include "model/polygons.h"

#include "base/call.h"

const char *meshing_fault(meshing result)
{
    return result == MESH_OPEN ? "is open: its planes do not close"
                               : "is empty: no space is behind all its planes";
}

void report_meshing(mapconv_report *report, mapconv_place place, meshing result)
{
    if (result == MESH_TURNED)
        report_case(report, MAPCONV_WARNING, place, "winding",
                    "the brush has faces that point inwards, and was turned the right way out");
    else if (result == MESH_EMPTY || result == MESH_OPEN)
        report_case(report, MAPCONV_WARNING, place, "no-volume",
                    "the brush %s, so it has no polygons", meshing_fault(result));
}

static bool make_mesh(mapconv_map *map, mapconv_entity *entity, mapconv_brush *brush, mesher *m,
                      mapconv_report *report)
{
    if (brush->mesh || brush->patch)
        return true;
    meshing result = make_polygons(m, brush->faces, brush->face_count);
    report_meshing(report, brush_place(map, entity, brush), result);
    if (!has_volume(result))
        return result != MESH_NO_MEMORY;
    brush->mesh = map_keep_mesh(map, &m->mesh, brush->face_count);
    return brush->mesh != NULL;
}

static bool make_meshes(mapconv_map *map, mapconv_report *report)
{
    mesher m = {0};
    bool ok = true;
    for (size_t e = 0; ok && e < map->entity_count; e++)
        for (size_t b = 0; ok && b < map->entities[e].brush_count; b++)
            ok = make_mesh(map, &map->entities[e], &map->entities[e].brushes[b], &m, report);
    mesher_free(&m);
    return ok;
}

bool mapconv_make_polygons(mapconv_map *map, mapconv_report *report)
{
    call c;
    report = call_begin(&c, report, NULL);
    return call_end(&c, call_needs(report, map, "a map") && make_meshes(map, report));
}

mapconv_polygon mapconv_face_polygon(const mapconv_brush *brush, size_t face)
{
    return brush && brush->mesh && face < brush->face_count ? mesh_polygon(brush->mesh, face)
                                                            : (mapconv_polygon){0};
}
