/* Takes the input as rules. A port that is made with them must come home. */
#include "model/entity.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char level[] =
    "{ \"classname\" \"worldspawn\" }\n"
    "{ \"classname\" \"light\" \"origin\" \"1 2 3\" }\n"
    "{ \"classname\" \"func_door\" {\n"
    "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1\n( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) b 0 0 0 1 1\n"
    "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) c 0 0 0 1 1\n( 9 0 0 ) ( 0 0 9 ) ( 0 9 0 ) d 0 0 0 1 1\n} }\n";

static void check_way_back(const output *port)
{
    mapconv_map *home = mapconv_read(level, strlen(level), NULL, NULL);
    mapconv_map *map = mapconv_read(port->bytes, port->length, NULL, NULL);
    if (!map || !mapconv_convert(map, home->format, NULL, NULL) ||
        map->entity_count != home->entity_count)
        abort();
    for (size_t i = 0; i < map->entity_count; i++)
        if (!same_pairs(&map->entities[i], &home->entities[i]) ||
            map->entities[i].brush_count != home->entities[i].brush_count)
            abort();
    mapconv_free(map);
    mapconv_free(home);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const targets[] = {"quake", "quake2", "halflife", "wed"};
    mapconv_rules *rules = mapconv_read_rules(data, size, NULL);
    for (size_t i = 0; rules && i < COUNT_OF(targets); i++) {
        output out = {0};
        const mapconv_sink sink = output_as_sink(&out);
        mapconv_map *map = mapconv_read(level, strlen(level), NULL, NULL);
        if (mapconv_write(map, mapconv_find_format(targets[i]), &(mapconv_options){.rules = rules},
                          &sink, NULL) &&
            i)
            check_way_back(&out);
        mapconv_free(map);
        output_close(&out);
    }
    mapconv_rules_free(rules);
    return 0;
}
