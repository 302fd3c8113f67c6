/* Reading a BMP that is not compressed: of 1, 4, 8, 24 or 32 bits. */
#ifndef TEXTURES_BMP_H
#define TEXTURES_BMP_H

#include "textures/picture.h"

#define BMP_SIGNATURE "BM"

/* Reads the header, and checks that the file is long enough for the picture's size. */
reading read_bmp_header(slice file, picture *p);

/* Fills an image of the size that the header gave. */
reading decode_bmp(slice file, bitmap *image);

#endif
