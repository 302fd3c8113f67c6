/* Files and sinks, on top of the formats and the conversion. */
#include "base/call.h"
#include "base/gzip.h"
#include "base/side_files.h"
#include "convert/convert.h"
#include "formats/table.h"
#include "model/copy.h"

#include <errno.h>

const char *mapconv_version(void)
{
    return MAPCONV_VERSION;
}

_Static_assert((int)MAPCONV_DECIMAL_SIZE > (int)NUMBER_SIZE, "a number and its NUL must fit");

char *mapconv_decimal(double value, char out[MAPCONV_DECIMAL_SIZE])
{
    *number_print(value, out) = '\0';
    return out;
}

/* Ends the call. */
static mapconv_map *read_source(call *c, blob source, const char *path)
{
    call_stage(c->report, 1);
    mapconv_map *map = source.bytes ? map_read(source, c->options, c->report) : NULL;
    if (call_end(c, map && map_keep_path(map, path) && call_done(c->report)))
        return map;
    mapconv_free(map);
    return NULL;
}

mapconv_map *mapconv_read(const void *bytes, size_t length, const mapconv_options *options,
                          mapconv_report *report)
{
    call c;
    report = call_begin(&c, report, options);
    blob copy = {.length = length};
    if ((!length || call_needs(report, bytes, "the bytes of a map")) &&
        (length <= MAPCONV_MAX_INPUT_BYTES || fail_too_large(report)))
        copy.bytes = allocate_large(length + 1);
    if (copy.bytes && length)
        memcpy(copy.bytes, bytes, length);
    if (copy.bytes)
        copy.bytes[length] = '\0';
    return read_source(&c, copy, NULL);
}

mapconv_map *mapconv_load(const char *path, const mapconv_options *options, mapconv_report *report)
{
    call c;
    blob content;
    file_read(path, &content, call_begin(&c, report, options));
    return read_source(&c, content, path);
}

/* One map on its way out. */
typedef struct writing {
    mapconv_map *map; /* the caller's, or a copy */
    bool is_copy;
    const mapconv_format *format;
    const mapconv_options *options;
    mapconv_report *report;
    lifted_notes lifted;

    const mapconv_sink *sink;
    size_t written;
    int error; /* errno of the sink's failure */
} writing;

/* Converts. A conversion may read textures too, so it knows of the side files. */
static bool begin_writing(writing *w, mapconv_map *map, side_files *others)
{
    const mapconv_format *format = w->format;
    if (!call_needs(w->report, map, "a map") || !format_is_sound(format, w->report))
        return false;
    if (!format->write)
        return report_fail(w->report, NOWHERE, "read-only", "%s can be read, but not written",
                           format->name);
    w->is_copy = writing_needs_copy(map, format, w->options);
    w->map = w->is_copy ? map_copy(map) : map;
    if (!w->map)
        return false;
    w->map->store->side_files = others;
    call inner;
    call_stage(w->report, format_holds(format, HOLDS_LEVEL) ? 0.5 : 0.05);
    call_begin(&inner, w->report, w->options);
    return call_end(&inner, convert_map(w->map, format, w->options, &w->lifted, w->report));
}

static void end_writing(writing *w)
{
    put_back_notes(&w->lifted);
    if (w->is_copy)
        mapconv_free(w->map);
    else if (w->map)
        w->map->store->side_files = NULL;
}

/* Tells a failure of the sink from any other. How long the output will be is not known, so its
 * progress is measured against the input's length. */
static bool write_watched(void *context, const char *bytes, size_t length)
{
    writing *w = context;
    if (!w->written)
        call_stage(w->report, 1);
    w->written += length;
    call_count(w->report, w->written + w->map->source.length / 4 + 1);
    if (w->error || w->report->error || !call_reach(w->report, w->written))
        return false;
    errno = 0;
    if (!w->sink->write(w->sink->context, bytes, length))
        w->error = errno ? errno : EIO;
    return !w->error;
}

static bool write_text(writing *w, const mapconv_sink *sink)
{
    mapconv_map *map = w->map;
    const map_history *history = &map->store->history;
    bool as_read = w->format == map->format && !history->converted && !history->edited &&
                   !(w->options->no_notes && map->store->has_notes);
    return as_read ? sink->write(sink->context, map->source.bytes, map->source.length)
                   : w->format->write(map, w->options, sink, w->report);
}

static bool write_packed(writing *w, const mapconv_sink *sink)
{
    const mapconv_sink watched = {write_watched, w};
    gzip_writer gzip;
    w->sink = sink;
    call_stage(w->report, 0.6); /* for an export to find its triangles in */
    bool ok = w->options->gzip
                  ? gzip_begin(&gzip, &watched) && gzip_end(&gzip, write_text(w, &gzip.sink))
                  : write_text(w, &watched);
    return ok && !w->error && !w->report->error && call_done(w->report);
}

bool mapconv_write(mapconv_map *map, const mapconv_format *format, const mapconv_options *options,
                   const mapconv_sink *sink, mapconv_report *report)
{
    call c;
    report = call_begin(&c, report, options);
    writing w = {.format = format, .options = c.options, .report = report};
    side_files others = {c.options};
    bool ok = call_needs(report, sink && sink->write ? sink : NULL, "a sink") &&
              begin_writing(&w, map, c.options->on_side_file ? &others : NULL);
    ok = side_files_end(&others, ok && write_packed(&w, sink), report);
    if (w.error && w.error != ENOMEM)
        report_fail(report, NOWHERE, "cannot-write", "cannot write the output: %s",
                    strerror(w.error));
    end_writing(&w);
    return call_end(&c, ok);
}

bool mapconv_save(mapconv_map *map, const char *path, const mapconv_format *format,
                  const mapconv_options *options, mapconv_report *report)
{
    call c;
    report = call_begin(&c, report, options);
    mapconv_options chosen = *c.options;
    chosen.gzip |= path && text_ends_like(text_of(path), ".gz");
    writing w = {.format = format, .options = &chosen, .report = report};
    file_writer file = {.name = path};
    side_files others = {&chosen, &file};
    bool ok = side_files_claim(&others, path, report) && begin_writing(&w, map, &others) &&
              file_begin(&file, path, &chosen, report) &&
              side_files_end(&others, write_packed(&w, &file.sink), report);
    end_writing(&w);
    return call_end(&c, ok);
}

bool mapconv_save_report(const mapconv_report *report, const char *input, const char *result,
                         const char *path, const mapconv_options *options, mapconv_report *trouble)
{
    const mapconv_report told =
        report ? *report : (mapconv_report){0}; /* it may be `trouble` too */
    call c;
    file_writer file;
    trouble = call_begin(&c, trouble, options);
    /* file_end says more of a failed write than the JSON's own report would. */
    return call_end(
        &c,
        call_needs(trouble, report, "a report") && call_needs(trouble, input, "a name") &&
            file_begin(&file, path, c.options, trouble) &&
            file_end(&file, mapconv_report_json(&told, input, result, &file.sink, NULL), trouble));
}
