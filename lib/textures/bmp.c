/* A BMP has two headers, a palette, and rows that are padded to four bytes and usually run upwards.
 */
#include "textures/bmp.h"

#include "base/fields.h"

enum {
    FILE_HEADER_BYTES = 14,
    LEAST_INFO_BYTES = 40,
    UNCOMPRESSED = 0,
    HAS_MASKS = 3, /* with 32 bits, the masks are nearly always those of BGRA */
};

typedef struct bmp {
    uint32_t width, height;
    unsigned bits;
    bool starts_at_top;
    size_t row_bytes;
    slice colors, rows;
} bmp;

static bool open_bmp(slice file, bmp *b)
{
    fields f = fields_at(file, FILE_HEADER_BYTES - sizeof(uint32_t));
    uint32_t start = fields_u32(&f);
    uint64_t colors_start = (uint64_t)FILE_HEADER_BYTES + fields_u32(&f);
    *b = (bmp){.width = fields_u32(&f)};
    uint32_t height = fields_u32(&f);
    b->starts_at_top = height > INT32_MAX;
    b->height = b->starts_at_top ? 0 - height : height;
    fields_skip(&f, sizeof(uint16_t)); /* one plane */
    b->bits = fields_u16(&f);
    uint32_t compression = fields_u32(&f);
    bool is_known = b->bits == 1 || b->bits == 4 || b->bits == 8 || b->bits == 24 || b->bits == 32;
    if (f.failed || !is_known || !picture_has_sane_size(&(picture){b->width, b->height}) ||
        colors_start > start || colors_start < FILE_HEADER_BYTES + LEAST_INFO_BYTES ||
        (compression != UNCOMPRESSED && !(compression == HAS_MASKS && b->bits == 32)))
        return false;
    b->row_bytes = ((size_t)b->width * b->bits + 31) / 32 * 4;
    f = fields_at(file, colors_start);
    b->colors = fields_bytes(&f, start - colors_start);
    b->rows = fields_bytes(&f, (uint64_t)b->row_bytes * b->height);
    return !f.failed;
}

reading read_bmp_header(slice file, picture *p)
{
    bmp b;
    if (!open_bmp(file, &b))
        return READ_DAMAGED;
    *p = (picture){b.width, b.height, PIXELS_BMP, file, NULL, b.bits == 32};
    return READ_SOUND;
}

/* An index outside the palette is black. */
static rgba pixel_of(const bmp *b, const uint8_t *row, size_t x)
{
    const uint8_t *at = row + x * b->bits / 8;
    if (b->bits <= 8) {
        size_t index = (size_t)(*at >> (8 - b->bits - x * b->bits % 8)) & ((1U << b->bits) - 1);
        if (4 * index + 3 > b->colors.length)
            return (rgba){.alpha = 255};
        at = (const uint8_t *)b->colors.bytes + 4 * index;
    }
    return (rgba){at[2], at[1], at[0], b->bits == 32 ? at[3] : 255};
}

reading decode_bmp(slice file, bitmap *image)
{
    bmp b;
    if (!open_bmp(file, &b))
        return READ_DAMAGED;
    for (size_t y = 0; y < b.height; y++) {
        const uint8_t *row =
            (const uint8_t *)b.rows.bytes + (b.starts_at_top ? y : b.height - 1 - y) * b.row_bytes;
        for (size_t x = 0; x < b.width; x++)
            image->pixels[y * b.width + x] = pixel_of(&b, row, x);
    }
    return READ_SOUND;
}
