/* Reading and writing the parts of a miptex. All its numbers are little-endian words. */
#include "textures/containers/miptex.h"

#include "base/array.h"
#include "base/fields.h"
#include "textures/write/resize.h"

slice unpadded(slice field)
{
    return text_head(field, field.bytes ? strnlen(field.bytes, field.length) : 0);
}

bool read_miptex_header(slice miptex, size_t name_bytes, picture *p, uint32_t offsets[MIP_LEVELS])
{
    fields f = fields_at(miptex, name_bytes);
    *p = (picture){.width = fields_u32(&f)};
    p->height = fields_u32(&f);
    for (size_t i = 0; i < MIP_LEVELS; i++)
        offsets[i] = fields_u32(&f);
    return !f.failed && picture_has_sane_size(p);
}

bool read_miptex_pixels(slice miptex, uint32_t offset, picture *p)
{
    fields f = fields_at(miptex, offset);
    p->bytes = fields_bytes(&f, (uint64_t)p->width * p->height * bytes_per_pixel(p->form));
    return p->bytes.bytes != NULL;
}

static void put_pixels(output *out, const bitmap *image, pixel_encoding how)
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

void put_mip_levels(output *out, const bitmap *image, pixel_encoding how)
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

void put_miptex_layout(output *out, const bitmap *image, size_t start, size_t pixel_bytes,
                       unsigned pixel_type)
{
    put_unsigned(out, image->width, 4);
    put_unsigned(out, image->height, 4);
    for (unsigned level = 0; level < MIP_LEVELS; level++) {
        put_unsigned(out, pixel_type && !level ? pixel_type : start, 4);
        start += (image->width >> level) * (image->height >> level) * pixel_bytes;
    }
}
