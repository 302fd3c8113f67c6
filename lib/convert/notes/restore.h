/* Restoring what the notes of a map carry, so that it is as it first was, apart from edits. */
#ifndef CONVERT_NOTES_RESTORE_H
#define CONVERT_NOTES_RESTORE_H

#include "mapconv.h"

/* The format that the map first came from: its own, unless its notes name another. */
const mapconv_format *home_of(const mapconv_map *map);

/* Leaves the map without notes. One that no longer fits is ignored, with a warning. */
bool restore_notes(mapconv_map *map, const mapconv_format *target, mapconv_report *report);

/* Then gives what had no notes to the game that it came from. */
bool translate_back(mapconv_map *map, const mapconv_format *home);

/* Returns whether there were any. */
bool drop_notes(mapconv_map *map);

#endif
