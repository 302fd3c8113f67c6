/* Files and sinks, on top of the formats and the conversion. */
#include "base/gzip.h"
#include "base/side_files.h"
#include "formats/table.h"

#include <errno.h>

static const mapconv_options defaults = {0};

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

static mapconv_map *read_source(blob source, const char *path, const mapconv_options *options,
                                mapconv_report *report)
{
    mapconv_map *map =
        source.bytes ? map_read(source, options ? options : &defaults, report) : NULL;
    if (report_outcome(report, map && map_keep_path(map, path)))
        return map;
    mapconv_free(map);
    return NULL;
}

mapconv_map *mapconv_read(const void *bytes, size_t length, const mapconv_options *options,
                          mapconv_report *report)
{
    blob copy = {.length = length};
    if (length <= MAPCONV_MAX_INPUT_BYTES || fail_too_large(report))
        copy.bytes = allocate_large(length + 1);
    if (copy.bytes && length)
        memcpy(copy.bytes, bytes, length);
    if (copy.bytes)
        copy.bytes[length] = '\0';
    return read_source(copy, NULL, options, report);
}

mapconv_map *mapconv_load(const char *path, const mapconv_options *options, mapconv_report *report)
{
    blob content;
    file_read(path, &content, report);
    return read_source(content, path, options, report);
}

static bool write_text(mapconv_map *map, const mapconv_format *format,
                       const mapconv_options *options, const mapconv_sink *sink,
                       mapconv_report *report)
{
    if (format == map->format && !map->store->converted)
        return sink->write(sink->context, map->source.bytes, map->source.length);
    return format->write(map, options, sink, report);
}

static bool write_packed(mapconv_map *map, const mapconv_format *format,
                         const mapconv_options *options, const mapconv_sink *sink,
                         mapconv_report *report)
{
    gzip_writer gzip;
    if (!options->gzip)
        return write_text(map, format, options, sink, report);
    return gzip_begin(&gzip, sink) &&
           gzip_end(&gzip, write_text(map, format, options, &gzip.sink, report));
}

static bool prepare(mapconv_map *map, const mapconv_format *format, const mapconv_options *options,
                    mapconv_report *report)
{
    if (!format->write)
        return report_fail(report, NOWHERE, "read-only", "%s can be read, but not written",
                           format->name);
    return mapconv_convert(map, format, options, report);
}

/* Tells a failure of the caller's sink from any other. */
typedef struct watched_sink {
    const mapconv_sink *sink;
    int error;
} watched_sink;

static bool write_watched(void *context, const char *bytes, size_t length)
{
    watched_sink *watched = context;
    errno = 0;
    if (!watched->error && !watched->sink->write(watched->sink->context, bytes, length))
        watched->error = errno ? errno : EIO;
    return !watched->error;
}

bool mapconv_write(mapconv_map *map, const mapconv_format *format, const mapconv_options *options,
                   const mapconv_sink *sink, mapconv_report *report)
{
    options = options ? options : &defaults;
    watched_sink watched = {sink, 0};
    bool ok = prepare(map, format, options, report) &&
              write_packed(map, format, options, &(mapconv_sink){write_watched, &watched}, report);
    if (watched.error && watched.error != ENOMEM)
        report_fail(report, NOWHERE, "cannot-write", "cannot write the output: %s",
                    strerror(watched.error));
    return report_outcome(report, ok && !watched.error);
}

bool mapconv_save(mapconv_map *map, const char *path, const mapconv_format *format,
                  const mapconv_options *options, mapconv_report *report)
{
    mapconv_options chosen = options ? *options : defaults;
    chosen.gzip |= path && text_ends_like(text_of(path), ".gz");
    file_writer file = {.name = path, .options = &chosen};
    side_files others = {.main = &file};
    map->store->side_files = &others; /* a conversion may read textures too */
    bool ok = side_files_claim(&others, path, report) && prepare(map, format, &chosen, report) &&
              file_begin(&file, path, &chosen, report);
    if (ok) {
        bool written = write_packed(map, format, &chosen, &file.sink, report) && !report->error;
        ok = side_files_end(&others, written, report);
    }
    map->store->side_files = NULL;
    return report_outcome(report, ok);
}

bool mapconv_save_report(const mapconv_report *report, const char *input, const char *result,
                         const char *path, const mapconv_options *options, mapconv_report *trouble)
{
    file_writer file;
    mapconv_report inner = {0}; /* file_end says more of a failed write than this would */
    bool ok =
        file_begin(&file, path, options ? options : &defaults, trouble) &&
        file_end(&file, mapconv_report_json(report, input, result, &file.sink, &inner), trouble);
    mapconv_report_free(&inner);
    return report_outcome(trouble, ok);
}
