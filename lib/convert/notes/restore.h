/* Restoring: applying a map's notes, so that the map is as it was at home, apart from edits. */
#ifndef CONVERT_NOTES_RESTORE_H
#define CONVERT_NOTES_RESTORE_H

#include "convert/conversion.h"
#include "convert/notes/version_1.h"

/* The format that the map first came from, which is its own unless its notes name another. A
 * caller's own format is found only as the target or in the options, which may both be NULL. */
const mapconv_format *home_of(const mapconv_map *map, const mapconv_format *target,
                              const mapconv_options *options);

/* The step that applies the notes and removes them. A note that is damaged, or that an edit has
 * made untrue, is ignored with a warning. The notes of textures go into the texture plan. */
bool restore_notes(const conversion *c);

/* Warns of damage to the map's own notes, and applies none. A map that stays in its format needs
 * this, since it may only seem to be at home because its first note is damaged. */
bool check_notes_header(mapconv_map *map, mapconv_report *report);

#endif
