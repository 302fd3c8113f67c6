/* Fitting: the steps that make a map into what a target can hold.
 *
 * Before them, the notes of earlier conversions are restored, so each face and entity is as it
 * first was, under its own game's rules. Fitting translates what it can, and translates back to see
 * what would be lost. That it carries in new notes, and counts for the report if the input showed
 * it. */
#ifndef CONVERT_FIT_STEPS_H
#define CONVERT_FIT_STEPS_H

#include "convert/losses.h"
#include "convert/notes/carry.h"
#include "textures/textures.h"

/* Makes brushes of the blocks that one brush cannot hold. */
bool split_blocks(const conversion *c, losses *l);

/* Mends brushes and lists each change. Sets `changed` if there is any. */
bool repair_brushes(mapconv_map *map, mapconv_report *report, bool *changed);

/* Multiplies every place, and the reach of every lamp. Each point of a face keeps its texel. */
bool resize_map(const conversion *c, double factor);

/* Gives each patch thin brushes, if the target has no curves. `sizes` are those that notes gave. */
bool add_slabs(const conversion *c, texture_set *sizes, losses *l, note_writer *n);

/* Marks with SEALS_LEVEL the detail that a level needs to keep the outside out, if only its home
 * lets detail do that. */
bool find_sealing_detail(const conversion *c);

/* Converts to or from brush primitives, which takes the sizes of the textures. It adds to the
 * `sizes` that notes have given. */
bool fit_primitives(const conversion *c, texture_set *sizes, note_writer *n);

/* The two kinds of target: entities with brushes, or one world of blocks with records. */
bool fit_to_brushes(const conversion *c, losses *l, note_writer *n);
bool fit_to_blocks(const conversion *c, losses *l, note_writer *n);

#endif
