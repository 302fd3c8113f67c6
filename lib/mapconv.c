/* The public calls that read and convert a map, and two small ones for the version and for
 * numbers. */
#include "base/call.h"
#include "convert/convert.h"
#include "convert/original/original.h"
#include "formats/table.h"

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

/* Reads a map from the source, which it takes over, and ends the call. */
static mapconv_map *read_source(call *c, blob source, const char *path)
{
    call_stage(c->report, 1);
    mapconv_map *map = source.bytes ? map_read(source, c->options, c->report) : NULL;
    if (call_end(c, map && map_keep_path(map, path) &&
                        (!syntax_of(map->format)->complete ||
                         syntax_of(map->format)->complete(map, c->options, c->report)) &&
                        call_done(c->report)))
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

bool mapconv_convert(mapconv_map *map, const mapconv_format *format, const mapconv_options *options,
                     mapconv_report *report)
{
    call c;
    report = call_begin(&c, report, options);
    return call_end(&c, call_needs(report, map, "a map") && format_is_sound(format, report) &&
                            take_original(map, format, c.options, report) &&
                            convert_map(map, format_for(map, format), c.options, NULL, report) &&
                            call_done(report));
}
