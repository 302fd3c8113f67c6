/* The table of formats, and reading through it. */
#ifndef FORMATS_TABLE_H
#define FORMATS_TABLE_H

#include "model/map.h"

const mapconv_format *format_named(slice name);

/* The .map dialect of that game and form; for a game that has none, Quake's. */
const mapconv_format *dialect_of(mapconv_game game, mapconv_form form);

/* The dialect that a reader would take the map for, if it were written as it is. */
const mapconv_format *apparent_dialect(const mapconv_map *map);

/* Reads a map, with options that are not NULL. It takes over the source, even on failure. */
mapconv_map *map_read(blob source, const mapconv_options *options, mapconv_report *report);

/* Writes the map in its format, in memory, and reads that. */
mapconv_map *map_reread(mapconv_map *map, mapconv_report *report);

/* Exchanges the contents of two maps, and frees the second. */
void map_replace(mapconv_map *map, mapconv_map *by);

#endif
