/* What an object of a binary file holds. Each of these is given its chunk's body. */
#ifndef FORMATS_WMP_BINARY_THINGS_H
#define FORMATS_WMP_BINARY_THINGS_H

#include "formats/wmp/chunks.h"
#include "formats/wmp/level.h"
#include "formats/wmp/objects.h"

bool read_binary_block(cursor row, builder *b, const object *o);
void read_binary_level(cursor row, level *settings);

/* One of a kind that is not known is left out, with a warning. */
bool read_binary_thing(cursor row, uint32_t id, builder *b, const object *o);

/* Fills an empty list with a block's vertices or a path's nodes, in the world. */
bool take_vertices(cursor row, const object *o, point_list *list);

#endif
