/* The names of the textures that a port writes. They fit the target's container, stay distinct, and
 * mean nothing by accident. */
#ifndef CONVERT_TEXTURES_NAMES_H
#define CONVERT_TEXTURES_NAMES_H

#include "convert/conversion.h"
#include "convert/texture_plan.h"

/* Reserves each home texture's own name for it, so that no renamed texture gets that name first. */
bool reserve_home_names(const conversion *c);

/* The surface `to`, which `from` has been translated to, with the name that the plan gives it. NULL
 * when memory has run out. */
const mapconv_surface *with_ported_name(const conversion *c, const mapconv_surface *from,
                                        const mapconv_surface *to, bool is_trigger);

#endif
