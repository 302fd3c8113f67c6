#include "base/output.h"
#include "support.h"

#include <errno.h>

static const char *described(const char *text)
{
    mapconv_info *info = mapconv_describe(read_map(text), &report);
    output out = {0};
    mapconv_sink sink = output_as_sink(&out);
    assert_non_null(info);
    assert_true(mapconv_info_json(info, "in.map", &sink, &report));
    const char *json = format("%.*s", (int)out.length, out.bytes);
    output_close(&out);
    mapconv_info_free(info);
    return json;
}

TEST(bounds_are_of_solids_and_not_of_plane_points)
{
    const char *box = box_brush("wall 0 0 0 1 1");
    const char *json = described(world_with(replaced(box, "( 0 96 0 )", "( 0 9999 0 )")));
    assert_contains(json, "\"entities\": 1, \"brushes\": 1, \"patches\": 0, \"faces\": 6, "
                          "\"low\": [0, 0, 0], \"high\": [64, 96, 32]");
    mapconv_map *carved = read_map(world_with(box));
    assert_true(mapconv_make_polygons(carved, &report));
    mapconv_info *info = mapconv_describe(carved, &report);
    assert_true(info && info->has_bounds && info->high.y == 96);
    mapconv_info_free(info);
    assert_lacks(described(world_with(without_lines(box, "( 0 0 0 )"))), "\"low\"");
    assert_contains(
        described(world_with("{ patchDef2 { a ( 1 1 0 0 0 ) ( ( ( 7 8 9 0 0 ) ) ) } }")),
        "\"patches\": 1, \"faces\": 0, \"low\": [7, 8, 9], \"high\": [7, 8, 9]");
}

TEST(textures_come_by_use_then_by_name)
{
    const char *box = replaced(replaced(box_brush("wall 0 0 0 1 1"), "wall", "ab"), "wall", "a");
    assert_contains(described(world_with(replaced(box, "wall", "Wall"))),
                    "\"textures\": [{\"name\": \"Wall\", \"count\": 4}, "
                    "{\"name\": \"a\", \"count\": 1}, {\"name\": \"ab\", \"count\": 1}]");
}

TEST(flags_are_words_in_every_game)
{
    assert_contains(described(world_with(box_brush("*slime1 0 0 0 1 1"))),
                    "\"flags\": [{\"name\": \"slime\", \"count\": 6}]");
    assert_contains(described(world_with(box_brush("a 0 0 0 1 1 536870912 -2147483648 0"))),
                    "[{\"name\": \"ladder\", \"count\": 6}, "
                    "{\"name\": \"surface 0x80000000\", \"count\": 6}]");
    assert_contains(described(wed_box("a", "1001", "0010")),
                    "[{\"name\": \"passable\", \"count\": 6}, "
                    "{\"name\": \"turbulent\", \"count\": 6}]");
}

TEST(map_text_stays_text_in_json)
{
    assert_contains(described(world_with(box_brush("\xc7\"\\ 0 0 0 1 1"))), "\"\\u00c7\\\"\\\\\"");
    assert_contains(described("{\n}\n"), "\"classes\": [{\"name\": \"\", \"count\": 1}]");
}

static bool fill_disk(void *context, const char *bytes, size_t length)
{
    (void)context;
    (void)bytes;
    (void)length;
    errno = ENOSPC;
    return false;
}

TEST(a_failed_sink_is_an_error)
{
    assert_false(
        mapconv_diff_json(&(mapconv_diff){0}, "a", "b", &(mapconv_sink){fill_disk, NULL}, &report));
    assert_contains(message("cannot-write")->text, strerror(ENOSPC));
}

RUN_TESTS(CASE(bounds_are_of_solids_and_not_of_plane_points),
          CASE(textures_come_by_use_then_by_name), CASE(flags_are_words_in_every_game),
          CASE(map_text_stays_text_in_json), CASE(a_failed_sink_is_an_error))
