/* Prints each polygon of a map, with the texel coordinates of its corners.
 *
 *     cc polygons.c $(pkg-config --cflags --libs mapconv) -o polygons */
#include <mapconv.h>
#include <stdio.h>

static void print_face(const mapconv_brush *brush, size_t face)
{
    mapconv_polygon polygon = mapconv_face_polygon(brush, face);
    mapconv_mapping mapping = mapconv_face_mapping(&brush->faces[face]);
    char name[64];
    printf("%s:", mapconv_printable(brush->faces[face].surface->texture, name, sizeof name));
    for (size_t i = 0; i < polygon.count; i++) {
        mapconv_vec3 p = brush->mesh->vertices[polygon.corners[i]];
        mapconv_texel texel = mapconv_texel_at(&mapping, p);
        printf("  %g %g %g (%g %g)", p.x, p.y, p.z, texel.s, texel.t);
    }
    putchar('\n');
}

int main(int argc, char **argv)
{
    mapconv_report report = {0};
    mapconv_map *map = mapconv_load(argc > 1 ? argv[1] : NULL, NULL, &report);
    bool ok = map && mapconv_make_polygons(map, &report);
    for (size_t e = 0; ok && e < map->entity_count; e++)
        for (size_t b = 0; b < map->entities[e].brush_count; b++)
            for (size_t f = 0; f < map->entities[e].brushes[b].face_count; f++)
                print_face(&map->entities[e].brushes[b], f);
    if (!ok)
        fprintf(stderr, "%s\n", report.error->text);
    mapconv_free(map);
    mapconv_report_free(&report);
    return !ok;
}
