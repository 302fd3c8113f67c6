/* Text that is copied into another game, in the plainest form, which all games' tools read:
 * comments of //, keys before brushes, and numbers without exponents. Notes keep the comments as
 * they were. */
#ifndef CONVERT_BRUSHES_PLAIN_TEXT_H
#define CONVERT_BRUSHES_PLAIN_TEXT_H

#include "convert/notes/carry.h"

/* Each function takes a thing that is otherwise as the target will show it. */
bool make_brush_text_plain(note_writer *n, mapconv_brush *brush);
bool make_entity_text_plain(note_writer *n, output *notes, mapconv_entity *entity);
bool make_map_text_plain(note_writer *n);

#endif
