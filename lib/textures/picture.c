#include "textures/picture.h"

#include "textures/loose.h"
#include "textures/png.h"

#include <stdlib.h>

size_t bytes_per_pixel(pixel_form form)
{
    static const size_t sizes[] = {
        [PIXELS_INDEXED] = 1, [PIXELS_RGB565] = 2, [PIXELS_BGR] = 3, [PIXELS_BGRA] = 4};
    return sizes[form];
}

static uint8_t widened(unsigned bits, unsigned full)
{
    return (uint8_t)((bits & full) * 255 / full);
}

static rgba pixel_at(const picture *p, size_t index)
{
    const uint8_t *at = (const uint8_t *)p->bytes.bytes + index * bytes_per_pixel(p->form);
    if (p->form == PIXELS_INDEXED) {
        const uint8_t *color = (const uint8_t *)p->palette + (size_t)3 * *at;
        /* A hole is black, or a viewer's filter would smear its blue into the edges. */
        return p->has_holes && *at == 255 ? (rgba){0} : (rgba){color[0], color[1], color[2], 255};
    }
    if (p->form == PIXELS_RGB565) {
        unsigned bits = at[0] | (unsigned)at[1] << 8;
        return (rgba){widened(bits >> 11, 31), widened(bits >> 5, 63), widened(bits, 31), 255};
    }
    return (rgba){at[2], at[1], at[0], p->form == PIXELS_BGRA ? at[3] : 255};
}

static reading unpack(const picture *p, bitmap *image)
{
    size_t count = image->width * image->height;
    image->pixels = calloc(count, sizeof(rgba));
    for (size_t i = 0; image->pixels && i < count; i++)
        image->pixels[i] = pixel_at(p, i);
    return image->pixels ? READ_SOUND : READ_NO_MEMORY;
}

/* Some painting programs save an unused alpha channel as all zeros; that is made opaque. */
static bool settle_alpha(bitmap *image)
{
    size_t count = image->width * image->height;
    bool any_shows = false;
    bool any_clear = false;
    for (size_t i = 0; i < count; i++) {
        any_shows |= image->pixels[i].alpha > 0;
        any_clear |= image->pixels[i].alpha < 255;
    }
    for (size_t i = 0; i < count && !any_shows; i++)
        image->pixels[i].alpha = 255;
    return any_shows && any_clear;
}

reading put_picture(output *out, picture *p)
{
    if (p->form == PIXELS_PNG || p->form == PIXELS_JPEG) {
        put_text(out, p->bytes);
        return out->failed ? READ_NO_MEMORY : READ_SOUND;
    }
    bitmap image = {.width = p->width, .height = p->height};
    reading result = p->form == PIXELS_TGA ? tga_unpack(p->bytes, &image) : unpack(p, &image);
    if (result == READ_SOUND) {
        p->has_holes = p->form == PIXELS_INDEXED ? p->has_holes : settle_alpha(&image);
        put_png(out, &image);
    }
    free(image.pixels);
    return out->failed ? READ_NO_MEMORY : result;
}
