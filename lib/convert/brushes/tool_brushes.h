/* Adding the one brush that an entity may need in the target: an origin brush, or a trigger's. */
#ifndef CONVERT_BRUSHES_TOOL_BRUSHES_H
#define CONVERT_BRUSHES_TOOL_BRUSHES_H

#include "convert/fit/axes.h"

/* Adds the brush with its note; or nothing, if `wanted` has no meaning. */
bool add_tool_brush(mapconv_entity *entity, tool_brush wanted, losses *l, note_writer *n,
                    scratch *s);

#endif
