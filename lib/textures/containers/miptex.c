#include "textures/write/miptex.h"

#include "textures/write/resize.h"

enum {
    WAD_HEADER_BYTES = 12,
    WAL_HEADER_BYTES = 100,
};

/* How pixels are written: by a palette, or else as so many bytes of blue, green, red and alpha. */
typedef struct encoding {
    palette *palette;
    uint8_t hole;
    size_t bytes;
} encoding;

static void put_pixels(output *out, const bitmap *image, encoding how)
{
    size_t count = image->width * image->height;
    if (!output_reserve(out, count * how.bytes + sizeof(rgba)))
        return;
    uint8_t *at = (uint8_t *)out->bytes + out->length;
    for (const rgba *pixel = image->pixels; pixel < END_OF(image->pixels, count);
         pixel++, at += how.bytes) {
        if (how.palette)
            *at = is_hole(*pixel) ? how.hole : palette_nearest(how.palette, *pixel);
        else
            memcpy(at, (uint8_t[]){pixel->blue, pixel->green, pixel->red, pixel->alpha},
                   sizeof(rgba));
    }
    out->length += count * how.bytes;
}

static void put_levels(output *out, const bitmap *image, encoding how)
{
    put_pixels(out, image, how);
    for (unsigned level = 1; level < MIP_LEVELS; level++) {
        bitmap mip = mip_level(image, level);
        out->failed |= !mip.pixels;
        if (mip.pixels)
            put_pixels(out, &mip, how);
        free(mip.pixels);
    }
}

/* The size, and where the levels start. GameStudio has a `type` in place of the first. */
static void put_layout(output *out, const bitmap *image, size_t start, size_t pixel_bytes,
                       unsigned type)
{
    put_unsigned(out, image->width, 4);
    put_unsigned(out, image->height, 4);
    for (unsigned level = 0; level < MIP_LEVELS; level++) {
        put_unsigned(out, type && !level ? type : start, 4);
        start += (image->width >> level) * (image->height >> level) * pixel_bytes;
    }
}

static void put_own_palette(output *out, palette *p, bool has_holes)
{
    if (has_holes)
        memcpy(p->colors[HOLE_INDEX], (uint8_t[]){0, 0, 255}, 3);
    put_unsigned(out, COUNT_OF(p->colors), 2);
    put_text(out, BYTES_OF(p->colors));
    put_unsigned(out, 0, 2);
}

static void put_entry(wad_writer *w, slice name, size_t start, unsigned type)
{
    output *out = &w->directory;
    put_unsigned(out, WAD_HEADER_BYTES + start, 4);
    for (int twice = 0; twice < 2; twice++)
        put_unsigned(out, w->lumps.length - start, 4);
    put_unsigned(out, type, 2);
    put_unsigned(out, w->kind == CONTAINER_WAD7 ? UINT16_MAX : 0, 2);
    put_padded(out, name, WAD_NAME_BYTES);
}

void wad_add(wad_writer *w, slice name, const bitmap *image, uint8_t hole)
{
    size_t start = w->lumps.length;
    bool has_holes = has_hole(image) || (w->kind == CONTAINER_WAD3 && text_starts(name, "{"));
    bool is_true_color = w->kind == CONTAINER_WAD7;
    unsigned type = is_true_color               ? WAD7_HAS_MIPS | (has_holes ? WAD7_BGRA : WAD7_BGR)
                    : w->kind == CONTAINER_WAD3 ? LUMP_WAD3_TEXTURE
                                                : LUMP_WAD2_TEXTURE;
    encoding how = {is_true_color ? NULL : w->palette, hole, is_true_color ? 3U + has_holes : 1};
    if (w->kind == CONTAINER_WAD3)
        palette_choose(w->palette, image, 256U - has_holes);
    put_padded(&w->lumps, name, WAD_NAME_BYTES);
    put_layout(&w->lumps, image, MIPTEX_HEADER_BYTES, how.bytes, is_true_color ? type : 0);
    put_levels(&w->lumps, image, how);
    if (w->kind == CONTAINER_WAD3)
        put_own_palette(&w->lumps, w->palette, has_holes);
    put_entry(w, name, start, type);
}

void wad_add_greys(wad_writer *w)
{
    size_t start = w->lumps.length;
    for (size_t i = 0; i < PALETTE_BYTES; i++)
        put_char(&w->lumps, (char)(i / 3));
    put_entry(w, text_of("P"), start, LUMP_PALETTE);
}

void put_wad(output *out, wad_writer *w)
{
    put(out, w->kind == CONTAINER_WAD2 ? "WAD2" : w->kind == CONTAINER_WAD3 ? "WAD3" : "WAD7");
    put_unsigned(out, w->directory.length / WAD_ENTRY_BYTES, 4);
    put_unsigned(out, WAD_HEADER_BYTES + w->lumps.length, 4);
    put_text(out, output_text(&w->lumps));
    put_text(out, output_text(&w->directory));
    out->failed |= !output_close(&w->lumps);
    out->failed |= !output_close(&w->directory);
}

void put_wal(output *out, palette *colors, slice name, const bitmap *image, wal_facts facts)
{
    put_padded(out, name, WAL_NAME_BYTES);
    put_layout(out, image, WAL_HEADER_BYTES, 1, 0);
    put_padded(out, facts.next_frame, WAL_NAME_BYTES);
    put_unsigned(out, facts.flags, 4);
    put_unsigned(out, facts.contents, 4);
    put_unsigned(out, facts.value, 4);
    put_levels(out, image, (encoding){colors, HOLE_INDEX, 1});
}
