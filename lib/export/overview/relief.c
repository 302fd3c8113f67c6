#include "export/overview/relief.h"

static const color wall_color = 0xe9edf5;
static const color unwalked_color = 0x303746;
static const color black = 0x05070c;
static const color white = 0xffffff;

/* Units. A smaller rise from one column to the next is never an edge; a stair is 8 or more. */
static const double least_ledge = 3;

/* Lighter as they rise, so that the order also shows without colour. */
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

typedef struct relief {
    const survey *survey;
    heights range;
    double grid_units;
    const gap **shown; /* for each column */
} relief;

typedef struct cell {
    ptrdiff_t x, y;
} cell;

static const cell compass[] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                               {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

static bool is_main_floor(const survey *s, const gap *g)
{
    return g && (g->access == ACCESS_ON_FOOT || !s->walked);
}

/* A pit or a tower should not take most of the colours, so the range stops short of what is rare.
 * A level that is nearly flat should look so, and gets a wider one. */
heights heights_of(const survey *s)
{
    const double deviations = 2.25;
    const double least_range = 128;
    heights range = {HUGE_VAL, -HUGE_VAL};
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < s->grid.width * s->grid.height; i++) {
        const gap *g = survey_shown(s, i);
        if (!is_main_floor(s, g))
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

static size_t column_of(const relief *r, cell at)
{
    return (size_t)at.y * r->survey->grid.width + (size_t)at.x;
}

static const gap *shown_at(const relief *r, cell at)
{
    const grid *g = &r->survey->grid;
    return (size_t)at.x < g->width && (size_t)at.y < g->height ? r->shown[column_of(r, at)] : NULL;
}

/* A rise of more than 60 degrees is no slope. */
static bool is_ledge(const relief *r, const gap *a, const gap *b)
{
    return fabs((double)a->floor - b->floor) > greater(least_ledge, 1.75 * r->survey->grid.step);
}

/* Outside the floors there is only the line of their walls. */
static color color_outside(const relief *r, cell at)
{
    color c = BACKGROUND;
    for (size_t i = 0; i < COUNT_OF(compass); i++) {
        const gap *near = shown_at(r, moved(at, compass[i], i < 4 ? 3 : 2));
        near = near ? near : shown_at(r, moved(at, compass[i], 1));
        if (is_main_floor(r->survey, near))
            return wall_color;
        if (near)
            c = color_mix(BACKGROUND, wall_color, 0.4);
    }
    return c;
}

/* Lit from the north-west. */
static color shade_slope(const relief *r, cell at, const gap *g, color c)
{
    double rise = 0;
    for (size_t i = 0; i < 2; i++) {
        const gap *next = shown_at(r, moved(at, compass[i], 1));
        if (next && !is_ledge(r, g, next))
            rise += ((double)next->floor - g->floor) / r->survey->grid.step;
    }
    return color_mix(c, rise > 0 ? white : black, lesser(fabs(rise), 1) * 0.2);
}

/* The share of the surroundings that stand over a floor. Its shadow gives the picture depth. */
static double enclosure(const relief *r, cell at, const gap *g)
{
    static const ptrdiff_t distances[] = {2, 5, 9, 14};
    const double full_shadow = 64; /* units of height */
    double sum = 0;
    for (size_t k = 0; k < COUNT_OF(distances); k++) {
        for (size_t i = 0; i < COUNT_OF(compass); i++) {
            const gap *near = shown_at(r, moved(at, compass[i], distances[k]));
            double rise = near ? (double)near->floor - g->floor : full_shadow;
            sum += greater(0, lesser(rise, full_shadow));
        }
    }
    const size_t samples = COUNT_OF(distances) * COUNT_OF(compass);
    return sum / full_shadow / (double)samples;
}

/* Whether a floor that a player walks lies under the one that is shown. */
static bool has_floor_below(const relief *r, cell at)
{
    const survey *s = r->survey;
    const gap *end = s->gaps.items + s->starts[column_of(r, at) + 1];
    for (const gap *g = shown_at(r, at) + 1; g < end; g++)
        if (g->access == ACCESS_ON_FOOT)
            return true;
    return false;
}

/* A dark line along each ledge, and a dotted one along the walls of a floor that is hidden. */
static color draw_lines(const relief *r, cell at, const gap *g, color c)
{
    bool hides = has_floor_below(r, at);
    bool dotted = false;
    for (size_t i = 0; i < 4; i++) {
        cell beside = moved(at, compass[i], 1);
        const gap *next = shown_at(r, beside);
        if (!next)
            continue;
        if (is_ledge(r, g, next) || g->cover != next->cover)
            return color_mix(c, black, fabs((double)g->floor - next->floor) > 20 ? 0.75 : 0.4);
        dotted |= hides != has_floor_below(r, beside);
    }
    return dotted && (at.x / 6 + at.y / 6) % 2 ? color_mix(c, black, 0.55) : c;
}

/* The editor's grid, faintly, gives a sense of size. */
static bool is_on_grid_line(const relief *r, cell at)
{
    const grid *g = &r->survey->grid;
    double x = (g->west + (double)at.x * g->step) / r->grid_units;
    double y = (g->north - (double)at.y * g->step) / r->grid_units;
    return lesser(x - floor(x), y - floor(y)) * r->grid_units < g->step * COLUMNS_PER_PIXEL;
}

static color color_at(const relief *r, cell at)
{
    const gap *g = shown_at(r, at);
    if (!g)
        return color_outside(r, at);
    color c = height_color((g->floor - r->range.low) / greater(r->range.high - r->range.low, 1));
    if (!is_main_floor(r->survey, g))
        c = color_mix(c, unwalked_color, 0.8);
    c = color_mix(shade_slope(r, at, g, c), tints[g->cover].color, tints[g->cover].share);
    if (is_on_grid_line(r, at))
        c = color_mix(c, black, 0.07);
    return draw_lines(r, at, g, color_mix(c, black, 0.7 * enclosure(r, at, g)));
}

bool paint_relief(bitmap *image, size_t left, size_t top, const survey *s, heights range)
{
    const size_t count = s->grid.width * s->grid.height;
    const double widest_grid = 128; /* columns */
    relief r = {s, range, round_length(widest_grid * s->grid.step),
                calloc(count, sizeof(const gap *))};
    if (!r.shown)
        return false;
    for (size_t i = 0; i < count; i++)
        r.shown[i] = survey_shown(s, i);
    for (size_t y = 0; y < s->grid.height; y++) {
        for (size_t x = 0; x < s->grid.width; x++) {
            size_t earlier = y % COLUMNS_PER_PIXEL * COLUMNS_PER_PIXEL + x % COLUMNS_PER_PIXEL;
            paint_pixel(image, left + x / COLUMNS_PER_PIXEL, top + y / COLUMNS_PER_PIXEL,
                        color_at(&r, (cell){(ptrdiff_t)x, (ptrdiff_t)y}),
                        1 / (double)(earlier + 1));
        }
    }
    free(r.shown);
    return true;
}
