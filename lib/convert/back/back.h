/* A thing gets no note if translating it back gives what it was. This does that translation, so
 * that every later conversion starts from the map as it first was, however many came between.
 * Stored files depend on it, so it knows only the base rules. */
#ifndef CONVERT_BACK_BACK_H
#define CONVERT_BACK_BACK_H

#include "convert/conversion.h"

/* After the notes have been restored: gives what had none to the game that it came from. */
bool translate_back(mapconv_map *map, const mapconv_format *home, bool is_version_1);

/* These set `returns` if that would give the `old` thing. The meanings are those of the old brush
 * and its entity, by the base rules. */
bool faces_would_return(const conversion *c, const mapconv_brush *brush, const mapconv_face *old,
                        unsigned meaning, unsigned class_meaning, bool *returns);
bool entity_would_return(mapconv_map *map, const mapconv_entity *entity, const mapconv_entity *old,
                         bool *returns);

#endif
