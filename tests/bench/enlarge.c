#include "enlarge.h"

#include "model/trivia.h"

static slice brush_text(const mapconv_brush *brush)
{
    const mapconv_source *close = &brush->close;
    return text_between(brush->open.start - brush->open.lead,
                        close->start + close->body + close->trail);
}

static slice all_brushes(const mapconv_entity *entity)
{
    return text_between(brush_text(&entity->brushes[0]).bytes,
                        text_end(brush_text(&entity->brushes[entity->brush_count - 1])));
}

static bool write_repeated(const mapconv_map *map, size_t brushes, const char *path,
                           mapconv_report *report)
{
    const mapconv_entity *world = &map->entities[0];
    const mapconv_options options = {0};
    file_writer file;
    if (!file_begin(&file, path, &options, report))
        return false;
    output out = {.sink = &file.sink};
    put_text(&out, text_between(map->source.bytes, all_brushes(world).bytes));
    for (size_t i = 0; i < brushes; i++)
        put_text(&out, brush_text(&world->brushes[i % world->brush_count]));
    put_text(&out, text_between(text_end(all_brushes(world)), text_end(map->source)));
    return file_end(&file, output_close(&out), report);
}

/* A brush that is written afresh has no place in the source to copy from. */
static bool can_repeat(const mapconv_entity *entity)
{
    for (size_t i = 0; i < entity->brush_count; i++)
        if (!entity->brushes[i].open.body || !entity->brushes[i].close.body)
            return false;
    return entity->brush_count > 0;
}

bool enlarge(const char *seed, double bytes, const char *large, const char *tenth)
{
    mapconv_report report = {0};
    mapconv_map *map = mapconv_load(seed, NULL, &report);
    bool ok = map && (can_repeat(&map->entities[0]) ||
                      report_fail(&report, NOWHERE, "bench", "it must start with .map brushes"));
    if (ok) {
        double copies = greater(1, round(bytes / (double)all_brushes(&map->entities[0]).length));
        size_t brushes = (size_t)copies * map->entities[0].brush_count;
        ok = write_repeated(map, brushes, large, &report) &&
             write_repeated(map, brushes / 10, tenth, &report);
    }
    if (!report_outcome(&report, ok))
        fprintf(stderr, "%s: %s\n", seed, report.error->text);
    mapconv_free(map);
    mapconv_report_free(&report);
    return ok;
}
