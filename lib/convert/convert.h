/* Converting, for those who write the result. */
#ifndef CONVERT_CONVERT_H
#define CONVERT_CONVERT_H

#include "model/walk.h"

/* Whether the caller asks to keep the map, or a write that leaves it in its format would rob it of
 * its notes or of further edits. */
bool writing_needs_copy(const mapconv_map *map, const mapconv_format *format,
                        const mapconv_options *options);

/* As mapconv_convert, within a call that has begun. Notes that the options leave out are only
 * `lifted`, so that the next write can have them again. */
bool convert_map(mapconv_map *map, const mapconv_format *format, const mapconv_options *options,
                 lifted_notes *lifted, mapconv_report *report);

/* Gives a map that has been converted the model that its file would give. */
bool reread_if_converted(mapconv_map *map, mapconv_report *report);

#endif
