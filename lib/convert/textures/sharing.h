/* Names in a folder of textures that all of a game's maps share. */
#ifndef CONVERT_TEXTURES_SHARING_H
#define CONVERT_TEXTURES_SHARING_H

#include "convert/conversion.h"
#include "convert/texture_plan.h"

/* Settles the name that an entry of the plan is about to get. If the game or another map needs that
 * name for another picture, the name is made to end in a hash of the entry's own picture. */
bool share_name(const conversion *c, ported_name *ported, texture_name *n);

#endif
