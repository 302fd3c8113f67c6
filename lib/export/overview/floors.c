/* A column's colour starts from its floor's height. It is then shaded by its slope, tinted by any
 * liquid or mover, and darkened by higher neighbours. Lines mark ledges and walls. Each pixel is
 * the mean of its columns. */
#include "export/overview/floors.h"

static const color wall_color = 0xe9edf5;
static const color unwalked_color = 0x303746;
static const color black = 0x05070c;
static const color white = 0xffffff;

/* The least ledge, in units. A smaller rise from one column to the next is never an edge; a stair
 * is 8 or more. */
static const double least_ledge = 3;

/* The colours of heights get lighter as they rise, so that the order also shows without colour. */
static const color ramp[] = {0x2b3a6b, 0x2f6690, 0x3f9a9a, 0x8fbf88, 0xe3d59a};

static const struct tint {
    color color;
    double share;
} tints[] = {
    [COVER_NONE] = {0, 0},
    [COVER_WATER] = {0x1f7dff, 0.65},
    [COVER_SLIME] = {0x5fc41c, 0.7},
    [COVER_LAVA] = {0xf2470f, 0.85},
    [COVER_MOVER] = {MOVER_COLOR, 0.75},
};

typedef struct floor_painter {
    const heightfield *field;
    heights range;
    double grid_units;
    const gap **shown; /* the gap that each column shows, or NULL */
} floor_painter;

typedef struct cell {
    ptrdiff_t x, y;
} cell;

static const cell compass[] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                               {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

static bool is_main_floor(const heightfield *h, const gap *g)
{
    return g && (g->access == ACCESS_ON_FOOT || !h->walked);
}

/* A pit or a tower should not take most of the colours, so the range stops short of what is rare. A
 * level that is nearly flat should look so, and gets a wider range. */
heights heights_of(const heightfield *h)
{
    const double deviations = 2.25;
    const double least_range = 128;
    heights range = {HUGE_VAL, -HUGE_VAL};
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < h->grid.width * h->grid.height; i++) {
        const gap *g = heightfield_shown_gap(h, i);
        if (!is_main_floor(h, g))
            continue;
        range = (heights){lesser(range.low, g->floor), greater(range.high, g->floor)};
        count++;
        sum += g->floor;
        squares += (double)g->floor * g->floor;
    }
    if (count == 0)
        return (heights){0, least_range};
    double mean = sum / count;
    double spread = deviations * sqrt(greater(0, squares / count - mean * mean));
    spread = greater(spread, least_range);
    range = (heights){greater(range.low, mean - spread), lesser(range.high, mean + spread)};
    double lacking = greater(0, least_range - (range.high - range.low));
    return (heights){floor(range.low - lacking / 2 + 0.5), floor(range.high + lacking / 2 + 0.5)};
}

double round_length(double units)
{
    int exponent;
    frexp(units, &exponent);
    return ldexp(1, exponent - 1);
}

color height_color(double share)
{
    const size_t last = COUNT_OF(ramp) - 1;
    double place = greater(0, lesser(share, 1)) * (double)last;
    size_t below = (size_t)lesser(place, (double)(last - 1));
    return color_mix(ramp[below], ramp[below + 1], place - (double)below);
}

static cell moved(cell at, cell way, ptrdiff_t steps)
{
    return (cell){at.x + way.x * steps, at.y + way.y * steps};
}

static size_t column_of(const floor_painter *p, cell at)
{
    return (size_t)at.y * p->field->grid.width + (size_t)at.x;
}

static const gap *shown_at(const floor_painter *p, cell at)
{
    const grid *g = &p->field->grid;
    return (size_t)at.x < g->width && (size_t)at.y < g->height ? p->shown[column_of(p, at)] : NULL;
}

/* A rise of more than 60 degrees is no slope. */
static bool is_ledge(const floor_painter *p, const gap *a, const gap *b)
{
    return fabs((double)a->floor - b->floor) > greater(least_ledge, 1.75 * p->field->grid.step);
}

/* Outside the floors there is only the line of their walls. */
static color color_outside(const floor_painter *p, cell at)
{
    color c = BACKGROUND;
    for (size_t i = 0; i < COUNT_OF(compass); i++) {
        const gap *near = shown_at(p, moved(at, compass[i], i < 4 ? 3 : 2));
        near = near ? near : shown_at(p, moved(at, compass[i], 1));
        if (is_main_floor(p->field, near))
            return wall_color;
        if (near)
            c = color_mix(BACKGROUND, wall_color, 0.4);
    }
    return c;
}

/* Shades a slope as if it were lit from the north-west. */
static color shade_slope(const floor_painter *p, cell at, const gap *g, color c)
{
    double rise = 0;
    for (size_t i = 0; i < 2; i++) {
        const gap *next = shown_at(p, moved(at, compass[i], 1));
        if (next && !is_ledge(p, g, next))
            rise += ((double)next->floor - g->floor) / p->field->grid.step;
    }
    return color_mix(c, rise > 0 ? white : black, lesser(fabs(rise), 1) * 0.2);
}

/* The share of the surroundings that stand over a floor. Darkening by that share gives the picture
 * depth. */
static double enclosure(const floor_painter *p, cell at, const gap *g)
{
    static const ptrdiff_t distances[] = {2, 5, 9, 14};
    const double full_shadow = 64; /* units of height */
    double sum = 0;
    for (size_t k = 0; k < COUNT_OF(distances); k++) {
        for (size_t i = 0; i < COUNT_OF(compass); i++) {
            const gap *near = shown_at(p, moved(at, compass[i], distances[k]));
            double rise = near ? (double)near->floor - g->floor : full_shadow;
            sum += greater(0, lesser(rise, full_shadow));
        }
    }
    const size_t samples = COUNT_OF(distances) * COUNT_OF(compass);
    return sum / full_shadow / (double)samples;
}

/* Whether a floor that a player walks lies under the one that is shown. */
static bool has_floor_below(const floor_painter *p, cell at)
{
    const heightfield *h = p->field;
    const gap *end = h->gaps.items + h->starts[column_of(p, at) + 1];
    for (const gap *g = shown_at(p, at) + 1; g < end; g++)
        if (g->access == ACCESS_ON_FOOT)
            return true;
    return false;
}

/* Draws a dark line along each ledge, and a dotted one along the walls of a floor that is
 * hidden. */
static color draw_lines(const floor_painter *p, cell at, const gap *g, color c)
{
    bool hides = has_floor_below(p, at);
    bool dotted = false;
    for (size_t i = 0; i < 4; i++) {
        cell beside = moved(at, compass[i], 1);
        const gap *next = shown_at(p, beside);
        if (!next)
            continue;
        if (is_ledge(p, g, next) || g->cover != next->cover)
            return color_mix(c, black, fabs((double)g->floor - next->floor) > 20 ? 0.75 : 0.4);
        dotted |= hides != has_floor_below(p, beside);
    }
    return dotted && (at.x / 6 + at.y / 6) % 2 ? color_mix(c, black, 0.55) : c;
}

/* The editor's grid, faintly, gives a sense of size. */
static bool is_on_grid_line(const floor_painter *p, cell at)
{
    const grid *g = &p->field->grid;
    double x = (g->west + (double)at.x * g->step) / p->grid_units;
    double y = (g->north - (double)at.y * g->step) / p->grid_units;
    return lesser(x - floor(x), y - floor(y)) * p->grid_units < g->step * COLUMNS_PER_PIXEL;
}

static color color_at(const floor_painter *p, cell at)
{
    const gap *g = shown_at(p, at);
    if (!g)
        return color_outside(p, at);
    color c = height_color((g->floor - p->range.low) / greater(p->range.high - p->range.low, 1));
    if (!is_main_floor(p->field, g))
        c = color_mix(c, unwalked_color, 0.8);
    c = color_mix(shade_slope(p, at, g, c), tints[g->cover].color, tints[g->cover].share);
    if (is_on_grid_line(p, at))
        c = color_mix(c, black, 0.07);
    return draw_lines(p, at, g, color_mix(c, black, 0.7 * enclosure(p, at, g)));
}

bool paint_floors(bitmap *image, size_t left, size_t top, const heightfield *h, heights range)
{
    const size_t count = h->grid.width * h->grid.height;
    const double widest_grid = 128; /* columns */
    floor_painter p = {h, range, round_length(widest_grid * h->grid.step),
                       calloc(count, sizeof(const gap *))};
    if (!p.shown)
        return false;
    for (size_t i = 0; i < count; i++)
        p.shown[i] = heightfield_shown_gap(h, i);
    for (size_t y = 0; y < h->grid.height; y++) {
        for (size_t x = 0; x < h->grid.width; x++) {
            size_t earlier = y % COLUMNS_PER_PIXEL * COLUMNS_PER_PIXEL + x % COLUMNS_PER_PIXEL;
            paint_pixel(image, left + x / COLUMNS_PER_PIXEL, top + y / COLUMNS_PER_PIXEL,
                        color_at(&p, (cell){(ptrdiff_t)x, (ptrdiff_t)y}),
                        1 / (double)(earlier + 1));
        }
    }
    free(p.shown);
    return true;
}
