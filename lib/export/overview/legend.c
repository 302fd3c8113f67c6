/* Laying out the title, the key to the markers, the scale of heights and the scale bar. */
#include "export/overview/legend.h"

static const color title_color = 0xf2f4f8;
static const color label_color = 0xa9b2c3;

/* Sizes in pixels. */
enum {
    LABEL_SIZE = 2,
    LABEL_HEIGHT = LABEL_SIZE * LETTER_HEIGHT,
    TITLE_SIZE = 4,
    SPACE = 10,
    BAR_WIDTH = 200,
};

/* A title is cut at more bytes than fit across any picture. */
enum {
    LONGEST_TITLE = 512
};

/* A game breaks the line at \n. In a title that is a blank, as is any run of white space. */
static slice in_one_line(slice title, char line[LONGEST_TITLE])
{
    size_t length = 0;
    while (title.length && length < LONGEST_TITLE) {
        bool breaks = text_starts(title, "\\n");
        if (!breaks && !is_blank(title.bytes[0]))
            line[length++] = title.bytes[0];
        else if (length && line[length - 1] != ' ')
            line[length++] = ' ';
        title = text_after(title, breaks ? 2 : 1);
    }
    return text_trimmed((slice){line, length});
}

/* A long title gets smaller letters, and then loses its end. */
static void paint_title(bitmap *image, slice whole)
{
    char line[LONGEST_TITLE];
    slice title = in_one_line(whole, line);
    double room = (double)image->width - 2 * LEGEND_SIDE;
    int size = TITLE_SIZE;
    while (size > LABEL_SIZE && text_width(title, size) > room)
        size--;
    slice dots = text_of(text_width(title, size) > room ? "..." : "");
    while (text_width(title, size) + text_width(dots, size) > room)
        title.length--;
    vec2 at = paint_text(image, (vec2){LEGEND_SIDE, LEGEND_SIDE}, title, size, title_color);
    paint_text(image, at, dots, size, title_color);
}

static vec2 paint_label(bitmap *image, vec2 at, slice text)
{
    at = paint_text(image, at, text, LABEL_SIZE, label_color);
    return (vec2){at.a + SPACE, at.b};
}

static vec2 paint_number(bitmap *image, vec2 at, double value)
{
    char text[NUMBER_SIZE];
    return paint_label(image, at, text_between(text, number_print(value, text)));
}

static void paint_markers(bitmap *image, vec2 at, const legend *l)
{
    for (size_t i = 0; i < MARKER_COUNT; i++) {
        symbol s = markers[i].symbol;
        if (!l->marked[i])
            continue;
        s.radius = lesser(s.radius, SPACE);
        paint_symbol(image, (vec2){at.a + s.radius, at.b + LABEL_HEIGHT / 2.0}, s, 90);
        at.a += 2 * s.radius + SPACE;
        at = paint_label(image, at, text_of(markers[i].title));
        at.a += SPACE;
    }
}

static vec2 paint_heights(bitmap *image, vec2 at, heights range)
{
    at = paint_number(image, paint_label(image, at, text_of("height")), range.low);
    for (int x = 0; x < BAR_WIDTH; x++)
        paint_box(image, (vec2){at.a + x, at.b}, (vec2){1, LABEL_HEIGHT},
                  height_color((double)x / (BAR_WIDTH - 1)));
    return paint_number(image, (vec2){at.a + BAR_WIDTH + SPACE, at.b}, range.high);
}

static vec2 paint_scale(bitmap *image, vec2 at, double units_per_pixel)
{
    double units = round_length(BAR_WIDTH * units_per_pixel);
    double pixels = units / units_per_pixel;
    paint_box(image, (vec2){at.a, at.b + LABEL_HEIGHT / 2.0 - 1}, (vec2){pixels, 2}, label_color);
    paint_box(image, at, (vec2){2, LABEL_HEIGHT}, label_color);
    paint_box(image, (vec2){at.a + pixels - 2, at.b}, (vec2){2, LABEL_HEIGHT}, label_color);
    at.a += pixels + SPACE;
    return paint_label(image, paint_number(image, at, units), text_of("units"));
}

static vec2 paint_swatch(bitmap *image, vec2 at, color c, const char *title)
{
    paint_box(image, at, (vec2){LABEL_HEIGHT, LABEL_HEIGHT}, c);
    return paint_label(image, (vec2){at.a + LABEL_HEIGHT + SPACE, at.b}, text_of(title));
}

void paint_legend(bitmap *image, const legend *l)
{
    double last_line = (double)image->height - LEGEND_SIDE - LABEL_HEIGHT;
    paint_title(image, l->title);
    paint_markers(image, (vec2){LEGEND_SIDE, last_line - LABEL_HEIGHT - 2 * SPACE}, l);
    vec2 at = paint_heights(image, (vec2){LEGEND_SIDE, last_line}, l->range);
    at = paint_scale(image, (vec2){at.a + 2 * SPACE, at.b}, l->units_per_pixel);
    at.a += 2 * SPACE;
    if (l->has_movers)
        at = paint_swatch(image, at, MOVER_COLOR, "door, lift");
    if (l->has_leak)
        paint_swatch(image, at, LEAK_COLOR, "leak");
}
