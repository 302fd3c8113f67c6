/* The functions and the grammar that all dialects of .map share. */
#ifndef FORMATS_MAP_MAP_H
#define FORMATS_MAP_MAP_H

#include "formats/text/grammar.h"

extern const grammar map_grammar;

int map_bid(mapconv_text input);
bool map_parse(mapconv_map *map, const mapconv_options *options, mapconv_report *report);
bool map_write(mapconv_map *map, const mapconv_options *options, const mapconv_sink *sink,
               mapconv_report *report);
bool fit_map_header(mapconv_map *map, const mapconv_format *source, const mapconv_format *home,
                    const mapconv_format *target);

#endif
