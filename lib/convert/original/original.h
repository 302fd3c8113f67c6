/* The original of a map, which stands in for the notes that an editor has dropped. */
#ifndef CONVERT_ORIGINAL_ORIGINAL_H
#define CONVERT_ORIGINAL_ORIGINAL_H

#include "base/report.h"

/* Gives the map its notes anew before a conversion to `target`, from the original that the options
 * name or that lies beside the map. Warns if the map needs an original and there is none. */
bool take_original(mapconv_map *map, const mapconv_format *target, const mapconv_options *options,
                   mapconv_report *report);

/* For a converted map that is being saved over the file that it was read from: adds a side file
 * with that file's text, under a name that take_original finds. */
bool keep_original(const mapconv_map *map, mapconv_report *report);

#endif
