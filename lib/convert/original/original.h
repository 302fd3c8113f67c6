/* The original of a map, which stands in for the notes that an editor has dropped. */
#ifndef CONVERT_ORIGINAL_ORIGINAL_H
#define CONVERT_ORIGINAL_ORIGINAL_H

#include "base/report.h"

/* Before a conversion to `target`: gives the map its notes anew, from the original that the options
 * name or that lies beside it. Warns if it needs one and there is none. */
bool take_original(mapconv_map *map, const mapconv_format *target, const mapconv_options *options,
                   mapconv_report *report);

#endif
