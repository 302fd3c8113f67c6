/* The layouts of an uncompressed TGA and of a PCX of 256 colours. */
#include "textures/write/loose.h"

#include "base/array.h"
#include "textures/pcx.h"

void put_tga(output *out, const bitmap *image)
{
    const slice maker = text_of("mapconv");
    const unsigned true_color = 2;
    size_t bytes = has_hole(image) ? 4 : 3;
    put_unsigned(out, maker.length, 2);
    put_unsigned(out, true_color, 1);
    put_padded(out, (slice){0}, 9); /* no colour map, and no place on the screen */
    put_unsigned(out, image->width, 2);
    put_unsigned(out, image->height, 2);
    put_unsigned(out, 8 * bytes, 1);
    put_unsigned(out, 8 * (bytes - 3), 1);
    put_text(out, maker);
    for (size_t y = image->height; y--;)
        for (const rgba *p = image->pixels + y * image->width;
             p < image->pixels + (y + 1) * image->width; p++)
            put_text(out, (slice){(const char *)(uint8_t[]){p->blue, p->green, p->red, p->alpha},
                                  bytes});
}

void put_grey_palette(output *out)
{
    for (unsigned i = 0; i < PALETTE_BYTES; i++)
        put_unsigned(out, i / 3, 1);
}

void put_grey_pcx(output *out)
{
    enum {
        SIDE = 16,
        PCX_VERSION = 5,
        PLANES_AT = 65,
    };
    const uint8_t start[] = {PCX_MAGIC, PCX_VERSION, 1, 8, 0, 0, 0, 0, SIDE - 1, 0, SIDE - 1, 0};
    put_padded(out, BYTES_OF(start), PLANES_AT);
    put_padded(out, (slice){(const char[]){1, SIDE, 0, 1}, 4}, PCX_HEADER_BYTES - PLANES_AT);
    for (unsigned i = 0; i < SIDE * SIDE; i++)
        put_unsigned(out, i << 8 | (PCX_RUN + 1), 2);
    put_char(out, PCX_PALETTE_MAGIC);
    put_grey_palette(out);
}
