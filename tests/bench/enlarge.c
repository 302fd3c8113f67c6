#include "enlarge.h"

#include "model/trivia.h"

static slice brush_text(const mapconv_brush *brush)
{
    const mapconv_source *close = &brush->close;
    return text_between(brush->open.start - brush->open.lead,
                        close->start + close->body + close->trail);
}

static const mapconv_entity *first_with_brushes(const mapconv_map *map)
{
    for (size_t i = 0; i < map->entity_count; i++)
        if (map->entities[i].brush_count)
            return &map->entities[i];
    return NULL;
}

/* How often the entity's brushes must stand in the map for it to have that many bytes. */
static double copies_for(const mapconv_map *map, const mapconv_entity *entity, double bytes)
{
    double size = 0;
    for (size_t i = 0; i < entity->brush_count; i++)
        size += (double)brush_text(&entity->brushes[i]).length;
    return 1 + greater(0, round((bytes - (double)map->source.length) / size));
}

/* Only one entity is repeated: gzip, the yardstick, would race through copies of small ones. */
static void put_repeated(output *out, const mapconv_map *map, double bytes, double share)
{
    const mapconv_entity *repeated = first_with_brushes(map);
    double copies = copies_for(map, repeated, bytes);
    const char *copied = map->source.bytes;
    double due = 0;
    for (const mapconv_entity *e = map->entities; e < map->entities + map->entity_count; e++) {
        if (!e->brush_count)
            continue;
        put_text(out, text_between(copied, brush_text(&e->brushes[0]).bytes));
        due += share * (e == repeated ? copies : 1) * (double)e->brush_count;
        for (size_t i = 0; due >= 1; i++) {
            put_text(out, brush_text(&e->brushes[i % e->brush_count]));
            due--;
        }
        copied = text_end(brush_text(&e->brushes[e->brush_count - 1]));
    }
    put_text(out, text_between(copied, text_end(map->source)));
}

static bool write_repeated(const mapconv_map *map, double bytes, double share, const char *path,
                           mapconv_report *report)
{
    const mapconv_options options = {0};
    file_writer file;
    if (!file_begin(&file, path, &options, report))
        return false;
    output out = {.sink = &file.sink};
    put_repeated(&out, map, bytes, share);
    return file_end(&file, output_close(&out), report);
}

/* A brush that is written afresh has no place in the source to copy from. */
static bool can_repeat(const mapconv_map *map)
{
    for (const mapconv_entity *e = map->entities; e < map->entities + map->entity_count; e++)
        for (size_t i = 0; i < e->brush_count; i++)
            if (!e->brushes[i].open.body || !e->brushes[i].close.body)
                return false;
    return first_with_brushes(map) != NULL;
}

bool enlarge(const char *seed, double bytes, const char *large, const char *tenth)
{
    mapconv_report report = {0};
    mapconv_map *map = mapconv_load(seed, NULL, &report);
    bool ok = map &&
              (can_repeat(map) ||
               report_fail(&report, NOWHERE, "bench", "expected a .map with brushes")) &&
              write_repeated(map, bytes, 1, large, &report) &&
              write_repeated(map, bytes, 0.1, tenth, &report);
    if (!report_outcome(&report, ok))
        fprintf(stderr, "%s: %s\n", seed, report.error->text);
    mapconv_free(map);
    mapconv_report_free(&report);
    return ok;
}
