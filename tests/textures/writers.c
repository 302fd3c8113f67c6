/* The sizes, mip levels and colours of the pictures that a port writes. */
#include "base/array.h"
#include "support.h"
#include "textures/write/palette.h"
#include "textures/write/resize.h"

#include <math.h>

TEST(a_picture_gets_the_nearest_size_that_is_accepted)
{
    static const unsigned rows[][6] = {
        {64, 32, 64, 32, 64, 32}, {40, 24, 48, 32, 48, 32},        {8, 100, 8, 96, 16, 96},
        {3, 1, 16, 1, 16, 16},    {1024, 512, 512, 256, 512, 256}, {8192, 1, 8192, 1, 8192, 16}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        resizing how =
            resizing_for((dimensions){{rows[i][0], rows[i][1]}}, (size_limits){16, 0, 512 * 256});
        assert_memory_equal(how.stretched.side, &rows[i][2], sizeof how.stretched);
        assert_memory_equal(how.whole.side, &rows[i][4], sizeof how.whole);
    }
}

TEST(stretching_weighs_each_pixel_by_what_it_covers)
{
    const bitmap image = {2, 1, (rgba[]){{0, 0, 0, 255}, {200, 100, 50, 255}}};
    bitmap wider = resized(&image, 0, (resizing){{{3, 1}}, {{6, 2}}}, false);
    const rgba row[] = {{0, 0, 0, 255}, {100, 50, 25, 255}, {200, 100, 50, 255}};
    for (size_t i = 0; i < 4; i++)
        assert_memory_equal(wider.pixels + 3 * i, row, sizeof row);
    free(wider.pixels);
}

TEST(a_mip_pixel_is_a_hole_unless_enough_of_it_is_solid)
{
    const rgba red = {200, 0, 0, 255};
    const rgba hole = {0, 0, 255, 0};
    const bitmap image = {4, 2, (rgba[]){red, hole, red, hole, hole, hole, hole, {100, 0, 0, 255}}};
    bitmap mip = mip_level(&image, 1);
    assert_memory_equal(mip.pixels, ((rgba[]){{0}, {150, 0, 0, 255}}), 2 * sizeof(rgba));
    free(mip.pixels);
}

static rgba random_color(void)
{
    return (rgba){(uint8_t)random_below(256), (uint8_t)random_below(256),
                  (uint8_t)random_below(256), 255};
}

static int distance(const uint8_t *a, rgba b)
{
    return (a[0] - b.red) * (a[0] - b.red) + (a[1] - b.green) * (a[1] - b.green) +
           (a[2] - b.blue) * (a[2] - b.blue);
}

static palette scratch;

TEST(the_nearest_allowed_colour_is_found)
{
    char colors[PALETTE_BYTES];
    seed_random(15);
    for (size_t i = 0; i < sizeof colors; i++)
        colors[i] = (char)random_below(i % 2 ? 256 : 90);
    palette_fix(&scratch, colors, 224);
    for (int round = 0; round < 20000; round++) {
        rgba color = random_color();
        size_t best = 0;
        for (size_t i = 1; i < 224; i++)
            best = distance(scratch.colors[i], color) < distance(scratch.colors[best], color)
                       ? i
                       : best;
        assert_int_equal(palette_nearest(&scratch, color), best);
    }
}

TEST(a_chosen_palette_is_exact_if_it_can_be_and_else_near)
{
    rgba pixels[64 * 64];
    const bitmap image = {64, 64, pixels};
    seed_random(16);
    for (size_t colors = 255; colors <= COUNT_OF(pixels); colors += COUNT_OF(pixels) - 255) {
        for (size_t i = 0; i < COUNT_OF(pixels); i++)
            pixels[i] = i < colors ? random_color() : pixels[i % colors];
        palette_choose(&scratch, &image, 255);
        double error = 0;
        for (size_t i = 0; i < COUNT_OF(pixels); i++)
            error +=
                sqrt(distance(scratch.colors[palette_nearest(&scratch, pixels[i])], pixels[i]));
        assert_int_equal(scratch.count, 255);
        /* Equal cubes would leave 19.5. */
        assert_true(error / 64 / 64 <= (colors == 255 ? 0 : 19.5));
    }
}

RUN_TESTS(CASE(a_picture_gets_the_nearest_size_that_is_accepted),
          CASE(stretching_weighs_each_pixel_by_what_it_covers),
          CASE(a_mip_pixel_is_a_hole_unless_enough_of_it_is_solid),
          CASE(the_nearest_allowed_colour_is_found),
          CASE(a_chosen_palette_is_exact_if_it_can_be_and_else_near))
