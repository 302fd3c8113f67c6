/* Restoring what the notes of a map carry, so that it is as it first was, apart from edits. */
#ifndef CONVERT_NOTES_RESTORE_H
#define CONVERT_NOTES_RESTORE_H

#include "convert/conversion.h"
#include "textures/textures.h"

/* The format that the map first came from: its own, unless its notes name another. A caller's own
 * is known only as the target or from the options, which may both be NULL. */
const mapconv_format *home_of(const mapconv_map *map, const mapconv_format *target,
                              const mapconv_options *options);

/* Leaves the map without notes. One that no longer fits is ignored, with a warning. The sizes
 * that they give are added as textures that have been found. */
bool restore_notes(const conversion *c);

/* A step after back-translation, for maps whose notes are of version 1. */
bool correct_version_1_axes(const conversion *c);

/* For a map that stays in its format, which it may only seem to have because its first note is
 * damaged. */
bool check_notes_header(mapconv_map *map, mapconv_report *report);

#endif
