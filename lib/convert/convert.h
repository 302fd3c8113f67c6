/* Converting a map, for the calls that write the result. */
#ifndef CONVERT_CONVERT_H
#define CONVERT_CONVERT_H

#include "convert/conversion.h"
#include "model/walk.h"

/* Whether the caller asks to keep the map, or a write that leaves the map in its format would
 * strip it of its notes or prevent further edits. */
bool writing_needs_copy(const mapconv_map *map, const mapconv_format *format,
                        const mapconv_options *options);

/* Does what mapconv_convert does, within a call that has begun. If `detached` is not NULL, notes
 * that the options leave out are moved there, so that the next write can have them again. */
bool convert_map(mapconv_map *map, const mapconv_format *format, const mapconv_options *options,
                 detached_notes *detached, mapconv_report *report);

/* Converts an original by a recipe, to the format of the map that was saved. The `options` give
 * only the places to search, and the user's rules. */
bool replay_conversion(mapconv_map *original, const replay *how, mapconv_options options,
                       mapconv_report *report);

/* Gives a map that has been converted the model that its file would give. */
bool reread_if_converted(mapconv_map *map, mapconv_report *report);

#endif
