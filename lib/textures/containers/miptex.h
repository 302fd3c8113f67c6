/* A miptex is id's record of one texture, which WADs and .wal files share. It starts with a name,
 * a width, a height and the offsets of four mip levels, each half as wide as the one before. */
#ifndef TEXTURES_CONTAINERS_MIPTEX_H
#define TEXTURES_CONTAINERS_MIPTEX_H

#include "textures/write/palette.h"

enum {
    MIP_LEVELS = 4
};

/* Reading allocates nothing. Results point into the record, and have been checked to lie in it. */

/* A field that is padded with NULs, without that padding. */
slice unpadded(slice field);

/* Reads the size and the offsets. False if they are cut short, or the size is out of range. */
bool read_miptex_header(slice miptex, size_t name_bytes, picture *p, uint32_t offsets[MIP_LEVELS]);

/* Points the picture, whose size and form are set, at its pixels. False if they are cut short. */
bool read_miptex_pixels(slice miptex, uint32_t offset, picture *p);

/* Writing needs a picture that is opaque but for its holes. Running out of memory fails the output.
 */

typedef struct pixel_encoding {
    palette *palette; /* NULL for true colour */
    uint8_t hole;     /* the index of a hole */
    size_t bytes;     /* in a pixel: 1 with a palette, or else 3 for BGR and 4 for BGRA */
} pixel_encoding;

/* Puts the size and the levels' offsets, where the first level begins at `start`. A WAD7 has its
 * `pixel_type` in place of the first offset; for other containers that is 0. */
void put_miptex_layout(output *out, const bitmap *image, size_t start, size_t pixel_bytes,
                       unsigned pixel_type);

void put_mip_levels(output *out, const bitmap *image, pixel_encoding how);

#endif
