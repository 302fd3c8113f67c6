/* A PCX has a header, run-length coded lines for each plane, and perhaps a palette at its end. */
#include "textures/pcx.h"

#include "base/fields.h"

enum {
    PLANES_AT = 65,
    LONGEST_RUN = 63,
};

typedef struct pcx {
    unsigned width, height, planes, line_bytes;
    const uint8_t *palette;
    fields data;
    unsigned run; /* how often `value` is still to come */
    uint8_t value;
} pcx;

/* No TGA passes this test, since a TGA's second byte is 0 or 1. */
bool is_pcx(slice file)
{
    return file.length > 2 && file.bytes[0] == PCX_MAGIC && file.bytes[1] >= 2 &&
           file.bytes[2] == 1;
}

const char *pcx_palette(slice file)
{
    const char *last = file.length > PALETTE_BYTES ? text_end(file) - PALETTE_BYTES : NULL;
    return last && file.bytes[0] == PCX_MAGIC && last[-1] == PCX_PALETTE_MAGIC ? last : NULL;
}

static bool open_pcx(slice file, pcx *p)
{
    fields f = fields_at(file, 3);
    unsigned bits = fields_u8(&f);
    unsigned left = fields_u16(&f);
    unsigned top = fields_u16(&f);
    *p = (pcx){.width = fields_u16(&f) + 1U - left, .data = fields_at(file, PCX_HEADER_BYTES)};
    p->height = fields_u16(&f) + 1U - top;
    f = fields_at(file, PLANES_AT);
    p->planes = fields_u8(&f);
    p->line_bytes = fields_u16(&f);
    p->palette = p->planes == 1 ? (const uint8_t *)pcx_palette(file) : NULL;
    uint64_t least = (uint64_t)p->line_bytes * p->planes * p->height / LONGEST_RUN * 2;
    return !p->data.failed && bits == 8 && (p->palette || p->planes == 3) &&
           p->line_bytes >= p->width && picture_has_sane_size(&(picture){p->width, p->height}) &&
           p->data.rest.length >= least;
}

reading read_pcx_header(slice file, picture *p)
{
    pcx header;
    if (!open_pcx(file, &header))
        return READ_DAMAGED;
    *p = (picture){header.width, header.height, PIXELS_PCX, file};
    return READ_SOUND;
}

/* Programs let a run cross the end of a line. */
static uint8_t take_byte(pcx *p)
{
    while (!p->run && !p->data.failed) {
        uint8_t byte = fields_u8(&p->data);
        p->run = byte >= PCX_RUN ? byte - (unsigned)PCX_RUN : 1;
        p->value = byte >= PCX_RUN ? fields_u8(&p->data) : byte;
    }
    p->run -= p->run > 0;
    return p->value;
}

static void take_line(pcx *p, unsigned plane, rgba *row)
{
    for (size_t x = 0; x < p->line_bytes; x++) {
        uint8_t byte = take_byte(p);
        if (x >= p->width)
            continue;
        uint8_t *channels[] = {&row[x].red, &row[x].green, &row[x].blue};
        for (size_t i = 0; i < 3 && p->palette; i++)
            *channels[i] = p->palette[(size_t)3 * byte + i];
        if (!p->palette)
            *channels[plane] = byte;
        row[x].alpha = 255;
    }
}

reading decode_pcx(slice file, bitmap *image)
{
    pcx p;
    if (!open_pcx(file, &p))
        return READ_DAMAGED;
    for (size_t y = 0; y < p.height && !p.data.failed; y++)
        for (unsigned plane = 0; plane < p.planes; plane++)
            take_line(&p, plane, image->pixels + y * p.width);
    return p.data.failed ? READ_DAMAGED : READ_SOUND;
}
