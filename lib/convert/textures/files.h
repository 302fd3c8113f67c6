/* Writing a port's textures in the target's own container. */
#ifndef CONVERT_TEXTURES_FILES_H
#define CONVERT_TEXTURES_FILES_H

#include "convert/conversion.h"
#include "convert/texture_plan.h"

/* How the target takes a texture that has a picture. */
resizing resizing_of(const conversion *c, const texture *t);

#endif
