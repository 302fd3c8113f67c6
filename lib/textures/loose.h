/* Telling PNG, JPEG, BMP, PCX and TGA files apart. */
#ifndef TEXTURES_LOOSE_H
#define TEXTURES_LOOSE_H

#include "textures/picture.h"

/* Reads the header, and makes the checks that need no decoding. The content decides the form, since
 * games let extensions lie. */
reading loose_picture(slice file, picture *p);

#endif
