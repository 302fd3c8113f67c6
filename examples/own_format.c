/* A format of your own, through the public interface. This one is a floor plan, in which each #
 * is a cube of wall:
 *
 *     plan
 *     ####
 *     #  #
 *
 * The program converts a plan, or any other level, to the format that its output's name says.
 *
 *     cc own_format.c $(pkg-config --cflags --libs mapconv) -o own_format */
#include <mapconv.h>
#include <stdio.h>
#include <string.h>

static const char magic[] = "plan\n";
static const double cell = 64;

static int plan_bid(mapconv_text input)
{
    return strncmp(input.bytes, magic, strlen(magic)) == 0 ? 100 : 0;
}

static bool make_cube(mapconv_map *map, mapconv_brush *brush, mapconv_vec3 at)
{
    /* Bits 0, 1 and 2 of a corner are X, Y and Z. The corners run clockwise, seen from outside. */
    static const int corners[6][3] = {{0, 2, 6}, {1, 5, 7}, {0, 4, 5},
                                      {2, 3, 7}, {0, 1, 3}, {4, 6, 7}};
    static const mapconv_surface wall = {.texture = {"wall", 4}};
    brush->face_count = 6;
    brush->faces = mapconv_allocate(map, 6, sizeof *brush->faces);
    for (int f = 0; brush->faces && f < 6; f++) {
        brush->faces[f].surface = &wall;
        brush->faces[f].projection =
            (mapconv_projection){.form = MAPCONV_STANDARD, .scale = {1, 1}};
        for (int i = 0; i < 3; i++) {
            int c = corners[f][i];
            brush->faces[f].points[i] = (mapconv_vec3){at.x + (c & 1 ? cell : 0),
                                                       at.y + (c & 2 ? cell : 0), c & 4 ? cell : 0};
        }
    }
    return brush->faces != NULL;
}

/* Returning false without an error means that memory has run out. */
static bool plan_read(mapconv_map *map, const mapconv_options *options, mapconv_report *report)
{
    (void)options;
    mapconv_entity *world = mapconv_allocate(map, 1, sizeof *world);
    mapconv_pair *pair = mapconv_allocate(map, 1, sizeof *pair);
    mapconv_brush *brushes = mapconv_allocate(map, map->source.length, sizeof *brushes);
    if (!world || !pair || !brushes)
        return false;
    *pair = (mapconv_pair){.key = {"classname", 9}, .value = {"worldspawn", 10}};
    *world = (mapconv_entity){.pairs = pair, .pair_count = 1, .brushes = brushes};
    map->entities = world;
    map->entity_count = 1;
    mapconv_place place = {.line = 2, .column = 1};
    for (size_t i = strlen(magic); i < map->source.length; i++, place.column++) {
        char c = map->source.bytes[i];
        mapconv_vec3 at = {cell * place.column, -cell * place.line, 0};
        if (c == '#' && !make_cube(map, &brushes[world->brush_count++], at))
            return false;
        if (c == '\n')
            place = (mapconv_place){.line = place.line + 1};
        else if (c != '#' && c != ' ')
            return mapconv_fail(report, place, "bad-cell", "expected # or a blank");
    }
    return true;
}

static const mapconv_format plan_format = {
    .name = "plan",
    .title = "A floor plan",
    .extension = "plan",
    .kind = MAPCONV_BRUSHES,
    .game = MAPCONV_QUAKE,
    .form = MAPCONV_STANDARD,
    .bid = plan_bid,
    .read = plan_read,
};

int main(int argc, char **argv)
{
    const mapconv_format *target = argc == 3 ? mapconv_format_of_path(argv[2]) : NULL;
    if (!target) {
        fputs("usage: own_format INPUT OUTPUT.map\n", stderr);
        return 2;
    }
    const mapconv_format *const own[] = {&plan_format, NULL};
    mapconv_options options = {.formats = own};
    mapconv_report report = {0};
    mapconv_map *map = mapconv_load(argv[1], &options, &report);
    bool ok = map && mapconv_save(map, argv[2], target, &options, &report);
    if (!ok)
        fprintf(stderr, "line %u: %s\n", (unsigned)report.error->place.line, report.error->text);
    mapconv_free(map);
    mapconv_report_free(&report);
    return !ok;
}
