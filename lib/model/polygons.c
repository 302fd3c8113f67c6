#include "model/polygons.h"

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

static bool make_mesh(mapconv_map *map, mapconv_entity *entity, mapconv_brush *brush, mesher *c,
                      mapconv_report *report)
{
    if (brush->mesh || brush->patch)
        return true;
    meshing result = make_polygons(c, brush->faces, brush->face_count);
    report_meshing(report, brush_place(map, entity, brush), result);
    if (!has_volume(result))
        return result != MESH_NO_MEMORY;
    brush->mesh = map_keep_mesh(map, &c->mesh, brush->face_count);
    return brush->mesh != NULL;
}

bool mapconv_make_polygons(mapconv_map *map, mapconv_report *report)
{
    mesher c = {0};
    bool ok = true;
    for (size_t e = 0; ok && e < map->entity_count; e++)
        for (size_t b = 0; ok && b < map->entities[e].brush_count; b++)
            ok = make_mesh(map, &map->entities[e], &map->entities[e].brushes[b], &c, report);
    mesher_free(&c);
    return report_outcome(report, ok);
}

mapconv_polygon mapconv_face_polygon(const mapconv_brush *brush, size_t face)
{
    return brush->mesh ? mesh_polygon(brush->mesh, face) : (mapconv_polygon){0};
}
