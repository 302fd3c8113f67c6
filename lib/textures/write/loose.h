/* Writing loose image files: Quake III's TGAs, and the palette that a GameStudio level names. */
#ifndef TEXTURES_WRITE_LOOSE_H
#define TEXTURES_WRITE_LOOSE_H

#include "textures/picture.h"

/* Puts a TGA with its rows from the bottom up, since Quake III ignores the bit that says otherwise.
 */
void put_tga(output *out, const bitmap *image);

/* Puts a palette of 256 greys, which is enough where all textures are in true colour. */
void put_grey_palette(output *out);

/* Puts a PCX that has that palette of greys. */
void put_grey_pcx(output *out);

#endif
