/* The kinds of BMP and PCX that paint programs write. */
#include "base/array.h"
#include "textures/files.h"
#include "textures/picture.h"

#define BYTES(text) ((slice){text, sizeof(text) - 1})

enum {
    WIDTH_AT = 18,
    HEIGHT_AT = 22,
    COMPRESSION_AT = 30
};

/* A BMP of 2 by 2 pixels, with two colours: 0x030201 and 0x060504. */
static slice bmp_file(unsigned bits, slice rows)
{
    output out = {0};
    put_padded(&out, text_of("BM"), 10);
    const uint32_t header[] = {62, 40, 2, 2, bits << 16 | 1};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        put_unsigned(&out, header[i], 4);
    put_padded(&out, (slice){0}, 24);
    put_text(&out, BYTES("\1\2\3\0\4\5\6\0"));
    put_text(&out, rows);
    return kept_text(&out);
}

/* A PCX of 2 by 2 pixels, in lines of three bytes. */
static slice pcx_in_planes(unsigned bits, unsigned planes, slice lines)
{
    output out = {0};
    put_text(&out, BYTES("\12\5\1"));
    put_unsigned(&out, bits, 1);
    put_padded(&out, BYTES("\4\0\4\0\5\0\5\0"), 61);
    put_unsigned(&out, planes, 1);
    put_padded(&out, BYTES("\3"), 62);
    put_text(&out, lines);
    return kept_text(&out);
}

/* A file's pixels as RRGGBBAA, from the top left. */
static const char *pixels_of(slice file)
{
    picture p;
    bitmap image = {0};
    const char *text = "";
    bool is_read =
        read_image_header(file, &p) == READ_SOUND && picture_decode(&p, &image) == READ_SOUND;
    for (size_t i = 0; is_read && i < 4; i++)
        text = format("%s%08x ", text, pixel_of(image, i % 2, i / 2));
    free(image.pixels);
    return is_read ? text : "refused";
}

TEST(a_bmp_has_any_depth_and_either_order_of_rows)
{
    const char *indexed = "060504ff 060504ff 030201ff 060504ff ";
    assert_string_equal(pixels_of(bmp_file(1, BYTES("\x40\0\0\0\xc0\0\0\0"))), indexed);
    assert_string_equal(pixels_of(bmp_file(4, BYTES("\x01\0\0\0\x11\0\0\0"))), indexed);
    assert_string_equal(pixels_of(bmp_file(8, BYTES("\0\2\0\0\1\1\0\0"))),
                        "060504ff 060504ff 030201ff 000000ff ");
    assert_string_equal(pixels_of(bmp_file(24, BYTES("\1\2\3\4\5\6\0\0\7\0\0\0\7\0\0\0"))),
                        "000007ff 000700ff 030201ff 060504ff ");
    slice deep = bmp_file(32, BYTES("\1\2\3\4\5\6\7\0\0\0\1\xff\0\1\0\x80"));
    assert_string_equal(pixels_of(with_word(deep, HEIGHT_AT, (uint32_t)-2)),
                        "03020104 07060500 010000ff 00010080 ");
    assert_string_equal(pixels_of(with_word(deep, COMPRESSION_AT, 3)),
                        "010000ff 00010080 03020104 07060500 ");
}

TEST(a_bmp_of_another_kind_is_refused)
{
    const uint32_t words[][2] = {{COMPRESSION_AT, 1}, {COMPRESSION_AT, 3}, {WIDTH_AT, 0}, {14, 12},
                                 {14, 124},           {26, 16 << 16 | 1}};
    slice file = bmp_file(8, BYTES("\0\1\0\0\1\1\0\0"));
    assert_string_not_equal(pixels_of(file), "refused");
    for (size_t i = 0; i < COUNT_OF(words); i++)
        assert_string_equal(pixels_of(with_word(file, words[i][0], words[i][1])), "refused");
}

TEST(a_pcx_has_three_planes_and_runs_that_cross_them)
{
    const slice lines = BYTES("\1\2\0\3\4\0\5\6\0\xc0\7\xc8\xee\0");
    slice file = pcx_in_planes(8, 3, lines);
    assert_string_equal(pixels_of(file), "010305ff 020406ff eeeeeeff eeeeeeff ");
    assert_string_equal(pixels_of(text_head(file, file.length - 1)), "refused");
    assert_string_equal(pixels_of(with_word(file, 8, 9 << 16 | 9)), "refused");
    assert_string_equal(pixels_of(pcx_in_planes(4, 3, lines)), "refused");
    assert_string_equal(pixels_of(pcx_in_planes(8, 1, lines)), "refused");
}

RUN_TESTS(CASE(a_bmp_has_any_depth_and_either_order_of_rows),
          CASE(a_bmp_of_another_kind_is_refused),
          CASE(a_pcx_has_three_planes_and_runs_that_cross_them))
