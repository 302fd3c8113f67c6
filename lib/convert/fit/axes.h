/* Giving faces the target's form of projection. */
#ifndef CONVERT_FIT_AXES_H
#define CONVERT_FIT_AXES_H

#include "convert/fit/scratch.h"
#include "convert/losses.h"
#include "convert/notes/carry.h"

/* Fits the brush at hand, whose faces are otherwise as the target will show them, and carries what
 * the way back needs. `old` has the faces with their earlier surfaces, or is NULL if those are
 * unchanged. */
bool fit_axes(mapconv_brush *brush, const mapconv_face *old, losses *l, note_writer *n, scratch *s);

#endif
