/* GameStudio's $$M: what its level editor, WED, hands to its map compiler. */
#ifndef FORMATS_WED_WED_H
#define FORMATS_WED_WED_H

#include "formats/text/grammar.h"
#include "formats/text/lexer.h"

extern const mapconv_format wed_format;
extern const grammar wed_grammar;

bool wed_read(mapconv_map *map, const mapconv_options *options, mapconv_report *report);
bool wed_write(mapconv_map *map, const mapconv_options *options, const mapconv_sink *sink,
               mapconv_report *report);

#endif
