/* Reading a JPEG, with libjpeg. */
#ifndef TEXTURES_JPEG_H
#define TEXTURES_JPEG_H

#include "textures/picture.h"

#define JPEG_SIGNATURE "\xff\xd8"

/* Also sees that the file has its end mark. */
reading read_jpeg_header(slice file, picture *p);

/* Fills an image of the size that the header gave. */
reading decode_jpeg(slice file, bitmap *image);

#endif
