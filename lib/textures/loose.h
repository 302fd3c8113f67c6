/* PNG, JPEG and TGA files. Only a TGA is decoded, since glTF takes the others as they are. */
#ifndef TEXTURES_LOOSE_H
#define TEXTURES_LOOSE_H

#include "textures/picture.h"
#include "textures/png.h"

/* Reads the header, and sees that a PNG or a JPEG is whole. The content decides the form, since
 * games let extensions lie. */
reading loose_picture(slice file, picture *p);

/* Gives the pixels to an image that has the size which loose_picture found. */
reading tga_unpack(slice file, bitmap *image);

#endif
