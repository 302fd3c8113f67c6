/* Builds a room from nothing, and saves it in three formats.
 *
 *     cc build_room.c $(pkg-config --cflags --libs mapconv) -o build_room */
#include <mapconv.h>
#include <stdio.h>
#include <string.h>

static bool add_box(mapconv_map *map, mapconv_vec3 low, mapconv_vec3 high, const char *texture,
                    mapconv_report *report)
{
    /* Bits 0, 1 and 2 of a corner are X, Y and Z. The corners run clockwise, seen from outside. */
    static const int corners[6][3] = {{0, 2, 6}, {1, 5, 7}, {0, 4, 5},
                                      {2, 3, 7}, {0, 1, 3}, {4, 6, 7}};
    const mapconv_surface surface = {.texture = {texture, strlen(texture)}};
    mapconv_face faces[6];
    for (int f = 0; f < 6; f++) {
        faces[f] = (mapconv_face){.surface = &surface};
        for (int i = 0; i < 3; i++) {
            int c = corners[f][i];
            faces[f].points[i] = (mapconv_vec3){c & 1 ? high.x : low.x, c & 2 ? high.y : low.y,
                                                c & 4 ? high.z : low.z};
        }
    }
    return mapconv_add_brush(map, &map->entities[0], faces, 6, report) != NULL;
}

static bool add_walls(mapconv_map *map, mapconv_report *report)
{
    static const struct {
        mapconv_vec3 low, high;
        const char *texture;
    } boxes[] = {
        {{-128, -128, -16}, {128, 128, 0}, "stone"},  {{-128, -128, 128}, {128, 128, 144}, "sky1"},
        {{-144, -128, 0}, {-128, 128, 128}, "brick"}, {{128, -128, 0}, {144, 128, 128}, "brick"},
        {{-128, -144, 0}, {128, -128, 128}, "brick"}, {{-128, 128, 0}, {128, 144, 128}, "brick"},
    };
    for (size_t i = 0; i < sizeof boxes / sizeof *boxes; i++)
        if (!add_box(map, boxes[i].low, boxes[i].high, boxes[i].texture, report))
            return false;
    return true;
}

static bool add_thing(mapconv_map *map, const char *classname, const char *origin,
                      mapconv_report *report)
{
    mapconv_entity *entity = mapconv_add_entity(map, classname, report);
    return entity && mapconv_set_value(map, entity, "origin", origin, report);
}

/* Without keep_map, a save would convert the map itself. */
static bool save(mapconv_map *map, const char *path, const char *format, mapconv_report *report)
{
    const mapconv_options options = {.keep_map = true};
    return mapconv_save(map, path, mapconv_find_format(format), &options, report);
}

int main(void)
{
    mapconv_report report = {0};
    mapconv_map *map = mapconv_create(mapconv_find_format("quake"), &report);
    bool ok =
        map && add_walls(map, &report) && add_thing(map, "info_player_start", "0 0 24", &report) &&
        add_thing(map, "light", "0 0 96", &report) && save(map, "built.map", "quake", &report) &&
        save(map, "built.$$m", "wed", &report) && save(map, "built.glb", "glb", &report);
    if (!ok)
        fprintf(stderr, "%s\n", report.error->text);
    mapconv_free(map);
    mapconv_report_free(&report);
    return !ok;
}
