#include "formats/table.h"

#include "base/gzip.h"
#include "export/export.h"
#include "formats/archive/xml.h"
#include "formats/map/dialects.h"
#include "formats/text/lexer.h"
#include "formats/wed/wed.h"

/* A new format is new files and one row here. */
static const mapconv_format *const formats[] = {
    &quake_format,
    &quake_valve_format,
    &quake2_format,
    &quake2_valve_format,
    &quake3_format,
    &quake3_valve_format,
    &quake3_bp_format,
    &halflife_format,
    &halflife_standard_format,
    &hexen2_format,
    &hexen2_valve_format,
    &daikatana_format,
    &daikatana_valve_format,
    &wed_format,
    &xml_format,
    &glb_format,
    &obj_format,
    &png_format,
    NULL,
};

const mapconv_format *mapconv_format_at(size_t index)
{
    return index < COUNT_OF(formats) ? formats[index] : NULL;
}

const mapconv_format *format_named(slice name)
{
    const mapconv_format *const *f = formats;
    while (*f && !text_like(name, text_of((*f)->name)))
        f++;
    return *f;
}

const mapconv_format *mapconv_find_format(const char *name)
{
    return format_named(text_of(name));
}

const mapconv_format *mapconv_format_of_path(const char *path)
{
    slice name = text_of(path);
    name.length -= text_ends_like(name, ".gz") ? strlen(".gz") : 0;
    for (const mapconv_format *const *f = formats; *f; f++) {
        size_t length = strlen((*f)->extension);
        if (name.length > length && name.bytes[name.length - length - 1] == '.' &&
            text_ends_like(name, (*f)->extension))
            return *f;
    }
    return NULL;
}

const mapconv_format *dialect_of(mapconv_game game, mapconv_form form)
{
    for (const mapconv_format *const *f = formats; *f; f++)
        if ((*f)->kind == MAPCONV_BRUSHES && (*f)->game == game && (*f)->form == form)
            return *f;
    return form == MAPCONV_STANDARD ? &quake_format : &quake_valve_format;
}

static void take_bids(const mapconv_format *const *list, slice input, const mapconv_format **best,
                      int *highest)
{
    for (; list && *list; list++) {
        int bid = (*list)->bid && (*list)->read ? (*list)->bid(input) : 0;
        if (bid > *highest) {
            *highest = bid;
            *best = *list;
        }
    }
}

static bool is_text_at_all(slice input, mapconv_report *report)
{
    if (text_starts(input, "\xff\xfe") || text_starts(input, "\xfe\xff"))
        return report_fail(report, NOWHERE, "utf-16",
                           "it starts with the byte order mark of UTF-16, which no map tool reads; "
                           "save it as ANSI or UTF-8");
    if (!text_trimmed(without_byte_order_mark(input)).length)
        return report_fail(report, NOWHERE, "empty", "the file is empty");
    return true;
}

static const mapconv_format *choose_reader(slice input, const mapconv_options *options,
                                           mapconv_report *report)
{
    const mapconv_format *best = options->from;
    int highest = best ? INT32_MAX : 0;
    take_bids(options->formats, input, &best, &highest);
    take_bids(formats, input, &best, &highest);
    if ((!best || best->grammar) && !is_text_at_all(input, report))
        return NULL;
    if (!best)
        report_fail(report, NOWHERE, "unknown-format",
                    "expected a .map, a $$M or an archive, found '%s'",
                    SHOWN(text_head(text_trimmed(input), 16)));
    else if (!best->read)
        report_fail(report, NOWHERE, "write-only", "%s can be written, but not read", best->name);
    return best && best->read ? best : NULL;
}

mapconv_map *map_read(blob source, const mapconv_options *options, mapconv_report *report)
{
    if (is_gzip(blob_text(source))) {
        blob packed = source;
        bool inflated = gzip_inflate(blob_text(packed), &source, report);
        free(packed.bytes);
        if (!inflated)
            return NULL;
    }
    mapconv_map *map = map_create(source);
    if (!map)
        return NULL;
    map->format = choose_reader(map->source, options, report);
    map->reason = options->from ? "it was asked for" : "its first bytes";
    if (map->format && map->format->read(map, options, report) &&
        (map->store->surfaces.count || map_adopt_surfaces(map)))
        return map;
    mapconv_free(map);
    return NULL;
}

mapconv_map *map_reread(mapconv_map *map, mapconv_report *report)
{
    mapconv_options options = {.from = map->format};
    output text = {0};
    mapconv_sink sink = output_as_sink(&text);
    bool written = map->format->write(map, &options, &sink, report);
    put_char(&text, '\0');
    if (!written || text.failed) {
        output_close(&text);
        return NULL;
    }
    mapconv_map *fresh = map_read((blob){text.bytes, text.length - 1}, &options, report);
    if (fresh && map_keep_path(fresh, map->store->path))
        return fresh;
    mapconv_free(fresh);
    return NULL;
}

void map_replace(mapconv_map *map, mapconv_map *by)
{
    mapconv_map old = *map;
    *map = *by;
    *by = old;
    mapconv_free(by);
}
