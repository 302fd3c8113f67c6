/* What an object of a text file holds. Each of these starts inside its record. */
#ifndef FORMATS_WMP_TEXT_THINGS_H
#define FORMATS_WMP_TEXT_THINGS_H

#include "formats/gamestudio/text.h"
#include "formats/wmp/level.h"
#include "formats/wmp/objects.h"

/* `block` has its place in the file and its notes. */
bool read_text_block(lexer *l, builder *b, const object *o, mapconv_brush block);

bool read_text_level(lexer *l, level *settings);

/* One of a kind that is not known is left out, with a warning. */
bool read_text_thing(lexer *l, builder *b, const object *o, slice keyword);

#endif
