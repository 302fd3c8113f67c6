/* The .map dialects: rows over one parser and one writer, since a real file can mix them. */
#ifndef FORMATS_MAP_DIALECTS_H
#define FORMATS_MAP_DIALECTS_H

#include "base/text.h"

/* Each in turn; NULL after the last. */
const mapconv_format *dialect_at(size_t index);
size_t dialect_count(void);

/* False for NULL. */
bool is_dialect(const mapconv_format *format);

/* These three are NULL if there is none. */
const mapconv_format *dialect_of_editor(slice name); /* the first with that "// Format:" */
const mapconv_format *dialect_named(slice name);
const mapconv_format *dialect_of(mapconv_game game, mapconv_form form);

/* What "a .map" means for a level in this format. */
const mapconv_format *dialect_for(const mapconv_format *format);

/* The dialect that a reader would take the map for, if it were written as it is. */
const mapconv_format *apparent_dialect(const mapconv_map *map);

/* The game that a level's names and classes show, for one that is Half-Life's if they show none. */
mapconv_game game_unless_halflife(const mapconv_map *map);

#endif
