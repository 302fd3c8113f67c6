/* Symbols are painted from their signed distance, which gives smooth edges. Text is the boxes of
 * stb_easy_font. */
#include "export/overview/canvas.h"

#include "base/array.h"

#include <stb/stb_easy_font.h>

static const color rim_color = 0x0b0e14;
static const double rim_pixels = 1.25;

static uint8_t channel_mix(unsigned a, unsigned b, double share)
{
    return (uint8_t)((a & 255) * (1 - share) + (b & 255) * share + 0.5);
}

static double within_unit(double share)
{
    return greater(0, lesser(share, 1));
}

color color_mix(color a, color b, double share)
{
    color mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= (color)channel_mix(a >> shift, b >> shift, within_unit(share)) << shift;
    return mixed;
}

void paint_pixel(bitmap *image, size_t x, size_t y, color c, double opacity)
{
    rgba *p = &image->pixels[y * image->width + x];
    double share = within_unit(opacity);
    *p = (rgba){channel_mix(p->red, c >> 16, share), channel_mix(p->green, c >> 8, share),
                channel_mix(p->blue, c, share), 255};
}

/* The pixels from `first` up to `end` along one side of the image. */
typedef struct span {
    size_t first, end;
} span;

static span span_of(double from, double to, size_t count)
{
    return (span){(size_t)greater(0, lesser(floor(from + 0.5), (double)count)),
                  (size_t)greater(0, lesser(floor(to + 0.5), (double)count))};
}

void paint_box(bitmap *image, vec2 corner, vec2 size, color c)
{
    span across = span_of(corner.a, corner.a + size.a, image->width);
    span down = span_of(corner.b, corner.b + size.b, image->height);
    for (size_t y = down.first; y < down.end; y++)
        for (size_t x = across.first; x < across.end; x++)
            paint_pixel(image, x, y, c, 1);
}

/* About how far the point is outside a shape at the origin. The arrow points along `a`. */
static double distance_outside(symbol s, vec2 p)
{
    double side = fabs(p.b);
    switch (s.shape) {
    case SHAPE_SQUARE:
        return greater(fabs(p.a), side) - s.radius;
    case SHAPE_DIAMOND:
        return (fabs(p.a) + side - s.radius) / sqrt(2);
    case SHAPE_ARROW: /* behind the two edges that meet in its tip, and before those of its notch */
        return greater(0.4 * (p.a - s.radius) + 0.92 * side,
                       -0.89 * (p.a + 0.4 * s.radius) - 0.45 * side);
    default:
        return sqrt(p.a * p.a + p.b * p.b) - s.radius;
    }
}

void paint_symbol(bitmap *image, vec2 centre, symbol s, double degrees)
{
    vec2 turn = direction_of(s.shape == SHAPE_ARROW ? degrees : 0);
    double reach = 1.5 * s.radius + 3 * rim_pixels;
    span across = span_of(centre.a - reach, centre.a + reach, image->width);
    span down = span_of(centre.b - reach, centre.b + reach, image->height);
    for (size_t y = down.first; y < down.end; y++) {
        for (size_t x = across.first; x < across.end; x++) {
            vec2 p = {(double)x + 0.5 - centre.a, centre.b - (double)y - 0.5};
            double outside = distance_outside(
                s, (vec2){p.a * turn.a + p.b * turn.b, p.b * turn.a - p.a * turn.b});
            paint_pixel(image, x, y, rim_color, 0.85 * within_unit(0.5 + rim_pixels - outside));
            paint_pixel(image, x, y, s.color, 0.5 - outside);
        }
    }
}

/* The font gives each stroke as four vertices, clockwise from the top left. */
typedef struct font_vertex {
    float x, y, z;
    uint8_t color[4];
} font_vertex;

static bool is_in_font(char c)
{
    return c >= ' ' && c <= '~';
}

double text_width(slice text, double size)
{
    double width = 0;
    for (size_t i = 0; i < text.length; i++)
        if (is_in_font(text.bytes[i]))
            width += stb_easy_font_width((char[]){text.bytes[i], '\0'}) * size;
    return width;
}

vec2 paint_text(bitmap *image, vec2 corner, slice text, double size, color c)
{
    enum {
        MOST_STROKES = 32
    };
    for (size_t i = 0; i < text.length && corner.a < (double)image->width; i++) {
        char letter[] = {text.bytes[i], '\0'};
        if (!is_in_font(letter[0]))
            continue;
        font_vertex strokes[MOST_STROKES][4];
        int count = stb_easy_font_print(0, 0, letter, NULL, strokes, sizeof strokes);
        for (int k = 0; k < count; k++) {
            const font_vertex *v = strokes[k];
            paint_box(image, (vec2){corner.a + v[0].x * size, corner.b + v[0].y * size},
                      (vec2){(v[2].x - v[0].x) * size, (v[2].y - v[0].y) * size}, c);
        }
        corner.a += text_width(text_of(letter), size);
    }
    return corner;
}
