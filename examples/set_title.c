/* Changes one key of a map, worldspawn's "message". Every other line of the file stays as it is.
 *
 *     cc set_title.c $(pkg-config --cflags --libs mapconv) -o set_title */
#include <mapconv.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: set_title INPUT.map TITLE OUTPUT.map\n", stderr);
        return 2;
    }
    mapconv_report report = {0};
    mapconv_map *map = mapconv_load(argv[1], NULL, &report);
    bool ok = map && mapconv_set_value(map, &map->entities[0], "message", argv[2], &report) &&
              mapconv_save(map, argv[3], map->format, NULL, &report);
    if (!ok)
        fprintf(stderr, "%s\n", report.error->text);
    mapconv_free(map);
    mapconv_report_free(&report);
    return !ok;
}
