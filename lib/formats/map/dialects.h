/* The .map dialects: rows over one parser and one writer, since a real file can mix them. */
#ifndef FORMATS_MAP_DIALECTS_H
#define FORMATS_MAP_DIALECTS_H

#include "mapconv.h"

extern const mapconv_format quake_format, quake_valve_format;
extern const mapconv_format quake2_format, quake2_valve_format;
extern const mapconv_format quake3_format, quake3_valve_format, quake3_bp_format;
extern const mapconv_format halflife_format, halflife_standard_format;
extern const mapconv_format hexen2_format, hexen2_valve_format;
extern const mapconv_format daikatana_format, daikatana_valve_format;

extern const struct mapconv_grammar map_grammar;

int map_bid(mapconv_text input);
bool map_parse(mapconv_map *map, const mapconv_options *options, mapconv_report *report);
bool map_write(mapconv_map *map, const mapconv_options *options, const mapconv_sink *sink,
               mapconv_report *report);

#endif
