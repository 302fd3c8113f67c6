/* Painting with smooth edges. Places are in pixels, right and down from the top left corner. */
#ifndef EXPORT_OVERVIEW_CANVAS_H
#define EXPORT_OVERVIEW_CANVAS_H

#include "geometry/projection.h"
#include "textures/png.h"

/* A colour as 0xRRGGBB. */
typedef uint32_t color;

/* Blends from `a`, at a share of 0, to `b` at 1. */
color color_mix(color a, color b, double share);

void paint_pixel(bitmap *image, size_t x, size_t y, color c, double opacity);

void paint_box(bitmap *image, vec2 corner, vec2 size, color c);

typedef enum shape {
    SHAPE_DISC,
    SHAPE_SQUARE,
    SHAPE_DIAMOND,
    SHAPE_ARROW,
} shape;

typedef struct symbol {
    shape shape;
    color color;
    double radius;
} symbol;

/* Paints a symbol with a dark rim. Degrees are counter-clockwise from the right, and turn only an
 * arrow. */
void paint_symbol(bitmap *image, vec2 centre, symbol s, double degrees);

enum {
    LETTER_HEIGHT = 7 /* pixels in a capital, at size 1 */
};

/* text_width and paint_text leave out all but printable ASCII. paint_text returns the place after
 * the text. */
double text_width(slice text, double size);
vec2 paint_text(bitmap *image, vec2 corner, slice text, double size, color c);

#endif
