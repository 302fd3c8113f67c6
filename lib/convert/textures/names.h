/* Names for textures that travel: they fit the target's container, stay distinct, and mean nothing
 * by accident. */
#ifndef CONVERT_TEXTURES_NAMES_H
#define CONVERT_TEXTURES_NAMES_H

#include "convert/conversion.h"
#include "convert/texture_plan.h"

/* Keeps for each plain texture its own name, if that needs no change. */
bool reserve_plain_names(const conversion *c);

/* The surface `to`, which `from` has been translated to, with the name that the plan gives it. NULL
 * when memory has run out. */
const mapconv_surface *with_ported_name(const conversion *c, const mapconv_surface *from,
                                        const mapconv_surface *to, bool is_trigger);

/* A name for a further frame, which lasts as long as the map; null text when memory has run out. */
slice name_for_frame(const conversion *c, slice first, size_t number);

#endif
