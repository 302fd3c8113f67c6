/* What a conversion learns from texture files. It records that in the recipe, so a replay has the
 * same results without the files. */
#ifndef CONVERT_TEXTURES_RECALL_H
#define CONVERT_TEXTURES_RECALL_H

#include "convert/conversion.h"
#include "convert/texture_plan.h"

/* Records whatever is out of the ordinary in the outcomes of the plan. */
bool record_outcomes(const conversion *c);

/* Gives the plan's outcomes the file meanings that were recorded. */
void recall_meanings(const conversion *c);

/* Gives the plan's outcomes what was recorded of their pictures. A picture with no facts is taken
 * to be ordinary: it was found, it keeps its size, and its name tells its holes and frames. */
void recall_pictures(const conversion *c);

/* Gives each of these textures of the home its size: from the notes, the facts or a search. With
 * `are_required`, even a replay searches if it has no other way to a size. */
bool find_texture_sizes(const conversion *c, texture_set *textures, bool are_required);

#endif
