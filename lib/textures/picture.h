/* A texture's pixels as they lie in a file, and as an image that other programs read. */
#ifndef TEXTURES_PICTURE_H
#define TEXTURES_PICTURE_H

#include "base/output.h"

enum {
    PICTURE_MAX_SIDE = 8192,
    PALETTE_BYTES = 256 * 3,
};

typedef struct rgba {
    uint8_t red, green, blue, alpha;
} rgba;

static inline bool is_hole(rgba pixel)
{
    return pixel.alpha < 128;
}

typedef struct bitmap {
    size_t width, height;
    rgba *pixels; /* top row first; from malloc */
} bitmap;

typedef enum pixel_form {
    PIXELS_INDEXED,
    PIXELS_RGB565,
    PIXELS_BGR,
    PIXELS_BGRA,
    PIXELS_TGA, /* from here on, the bytes are a whole file */
    PIXELS_BMP,
    PIXELS_PCX,
    PIXELS_PNG,
    PIXELS_JPEG,
} pixel_form;

/* It points into the file that it was read from. */
typedef struct picture {
    unsigned width, height;
    pixel_form form;
    slice bytes;
    const char *palette; /* PALETTE_BYTES of red, green and blue; NULL if the file has none */
    bool has_holes;      /* it has an alpha channel, or else index 255 is transparent */
    bool is_translucent; /* some pixel is partly clear, as put_picture finds */
} picture;

typedef enum reading {
    READ_SOUND,
    READ_DAMAGED,
    READ_NO_MEMORY,
} reading;

static inline bool picture_has_sane_size(const picture *p)
{
    return p->width && p->width <= PICTURE_MAX_SIDE && p->height && p->height <= PICTURE_MAX_SIDE;
}

/* A channel of fewer than eight bits, of which `full` is the mask. */
static inline uint8_t widened(unsigned bits, unsigned full)
{
    return (uint8_t)((bits & full) * 255 / full);
}

/* Of a form that is not a whole file. */
size_t bytes_per_pixel(pixel_form form);

/* Indexed pixels need their palette. The caller frees the image's pixels, whatever the result. */
reading picture_decode(const picture *p, bitmap *image);

/* What stands in for a missing picture has this side, and four squares in two colours. */
enum {
    CHEQUER_SIDE = 16
};

static inline bool is_in_first_square(size_t pixel)
{
    return (pixel % CHEQUER_SIDE < CHEQUER_SIDE / 2) == (pixel / CHEQUER_SIDE < CHEQUER_SIDE / 2);
}

bool is_chequered(const bitmap *image);

/* The same for indices, which may also be all alike, as a tool's are. */
bool is_plain_picture(const picture *p);

bool has_hole(const bitmap *image);

/* Whether any pixel is less than opaque. Some painting programs save an unused alpha channel as all
 * zeros; that is made opaque. */
bool settle_alpha(bitmap *image);

/* Writes a PNG or a JPEG as it is, if it decodes. Anything else becomes a PNG, and has `has_holes`
 * cleared if its pixels turn out to have none. */
reading put_picture(output *out, picture *p);

#endif
