/* The table of formats, and reading through it. */
#ifndef FORMATS_TABLE_H
#define FORMATS_TABLE_H

#include "formats/syntax.h"
#include "model/map.h"

/* Among the built-in formats, and among a caller's own. NULL if there is none. */
const mapconv_format *format_named(slice name);
const mapconv_format *own_format_named(const mapconv_options *options, slice name);

/* By its extension, among both. The path may be NULL. */
const mapconv_format *format_of_path(const char *path, const mapconv_options *options);

/* The home of a level that has been read in this imported format. */
const mapconv_format *imported_home(const mapconv_format *format);

/* Reads a map, with options that are not NULL. It takes over the source, even on failure. */
mapconv_map *map_read(blob source, const mapconv_options *options, mapconv_report *report);

static inline bool can_reread(const mapconv_format *format)
{
    return format->read && format->write;
}

/* Writes the map in its format, in memory, and reads that. */
mapconv_map *map_reread(mapconv_map *map, mapconv_report *report);

#endif
