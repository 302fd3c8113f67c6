/* This stands on zlib alone, because stb_image_write aborts or leaks when memory runs out. */
#include "textures/png.h"

#include <stdlib.h>
#include <zlib.h>

static void store_big_endian(uint8_t *at, size_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void put_big_endian(output *out, size_t value)
{
    uint8_t bytes[4];
    store_big_endian(bytes, value);
    put_text(out, (slice){(const char *)bytes, sizeof bytes});
}

static void put_chunk(output *out, const char *type, const uint8_t *data, size_t length)
{
    put_big_endian(out, length);
    put(out, type);
    put_text(out, (slice){(const char *)data, length});
    put_big_endian(out, crc32(crc32(0, (const Bytef *)type, 4), data, (uInt)length));
}

/* Each row starts with its filter, which is 0: pictures of few colours pack best without one. */
static void put_pixels(output *out, const bitmap *image)
{
    size_t row_bytes = 1 + image->width * sizeof(rgba);
    uLong plain_bytes = (uLong)(row_bytes * image->height);
    uLong packed_bytes = compressBound(plain_bytes);
    uint8_t *plain = calloc(plain_bytes + packed_bytes, 1);
    for (size_t y = 0; plain && y < image->height; y++)
        memcpy(plain + y * row_bytes + 1, image->pixels + y * image->width, row_bytes - 1);
    if (plain && compress(plain + plain_bytes, &packed_bytes, plain, plain_bytes) == Z_OK)
        put_chunk(out, "IDAT", plain + plain_bytes, packed_bytes);
    else
        out->failed = true;
    free(plain);
}

void put_png(output *out, const bitmap *image)
{
    enum {
        BITS_PER_CHANNEL = 8,
        COLOR_WITH_ALPHA = 6
    };
    uint8_t header[13] = {[8] = BITS_PER_CHANNEL, [9] = COLOR_WITH_ALPHA};
    store_big_endian(header, image->width);
    store_big_endian(header + 4, image->height);
    put(out, PNG_SIGNATURE);
    put_chunk(out, "IHDR", header, sizeof header);
    put_pixels(out, image);
    put_chunk(out, "IEND", header, 0);
}
