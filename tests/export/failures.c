/* Running out of memory or of disk at each point of an export. */
#include "base/array.h"
#include "failing.h"
#include "textures/files.h"

#include <signal.h>
#include <sys/resource.h>

static void make_level(void)
{
    const char *const names[] = {"quake", "halflife", "quake2", "targa", "portable"};
    const char *brush = box_brush("gone 0 0 0 1 1");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        brush = replaced(brush, "gone", names[i]);
    make_file("a.map",
              text_of(format("%s{\n\"classname\" \"info_player_start\"\n\"origin\" \"8 8 56\"\n}\n",
                             world_with(format("\"wad\" \"wads/a.wad\"\n%s", brush)))));
    make_file("a.$$m", text_of(wed_box("quake", "0000", "0000")));
    const char *column = "( ( X 0 0 0 0 ) ( X 1 0 0 0 ) ( X 2 0 0 0 ) )\n";
    const char *patch =
        format("{\npatchDef2\n{\na\n( 3 3 0 0 0 )\n(\n%s%s%s)\n}\n}\n", column, column, column);
    for (int i = 0; i < 9; i++)
        patch = replaced(patch, "X", format("%d", i / 3));
    make_file("b.map", text_of(world_with(patch)));
    make_file("wads/a.wad", wad_file('2', "quake", 8, 8));
    make_file("b.wad", wad_file('3', "halflife", 8, 8));
    make_file("palette.lmp", palette_file(0));
    make_file("quake2.wal", wal_file(8, 8));
    make_file("targa.tga", image_file("tga", 2, 2, 255, 255));
    make_file("portable.png", image_file("png", 2, 2, 255, 255));
}

/* Returns whether it succeeded. If not, it must have failed with that code and changed nothing. */
static bool try_export(const char *input, const char *target, const char *code)
{
    mapconv_options options = {
        .texture_size = {64, 64}, .target_palette_path = "palette.lmp", .force = true};
    long left = allocations_left;
    allocations_left = 0;
    const char *before = names_in("out");
    allocations_left = left;
    mapconv_report_free(&report);
    mapconv_map *map = mapconv_load(input, &options, &report);
    bool ok = map && mapconv_save(map, "out/a", mapconv_find_format(target), &options, &report);
    mapconv_free(map);
    if (ok)
        return true;
    assert_string_equal(report.error->code, code);
    assert_string_equal(names_in("out"), before);
    assert_string_equal(content_of("out/a").bytes, "old");
    return false;
}

static void fail_each_allocation(const char *input, const char *target)
{
    make_file("out/a", text_of("old"));
    long failing = 0;
    do
        allocations_left = ++failing;
    while (!try_export(input, target, "out-of-memory"));
    assert_true(failing > 10 && allocations_left > 0); /* no failure went unnoticed */
    allocations_left = 0;
}

TEST(each_allocation_may_fail)
{
    make_level();
    fail_each_allocation("a.map", "glb");
    fail_each_allocation("a.$$m", "glb");
    fail_each_allocation("b.map", "glb");
    fail_each_allocation("a.map", "png");
    fail_each_allocation("a.map", "quake3-bp");
    fail_each_allocation("a.map", "obj");
}

TEST(each_allocation_of_a_port_and_of_its_way_back_may_fail)
{
    make_level();
    make_file("a.pak", project_file("tests/fuzz/seeds/textures_pack/a.pak"));
    make_file("scripts/a.shader", project_file("tests/fuzz/seeds/textures_shader/a.shader"));
    make_file("c.map",
              text_of(format("// Game: Quake 3\n%s",
                             world_with(format("%s%s", box_brush("a/b 0 0 0 1 1 0 0 0"),
                                               cube_at(99, 0, "targa 0 0 0 1 1 0 0 0"))))));
    fail_each_allocation("a.map", "quake2");
    fail_each_allocation("a.map", "wed");
    fail_each_allocation("c.map", "halflife");
    make_file("saved.map",
              text_of(replaced(as_saved(content_of("out/a").bytes), "( 99 ", "( 98 ")));
    fail_each_allocation("saved.map", "quake3");
}

TEST(the_disk_may_fill_up_at_an_image)
{
    make_level();
    make_file("out/a", text_of("old"));
    output big = {0};
    put_text(&big, jpeg_file(1, 1));
    put(&big, format("%08000d", 0));
    make_file("gone.jpg", kept_text(&big));

    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, usual.rlim_max});
    bool ok = try_export("a.map", "obj", "cannot-write");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(ok);
    assert_contains(report.error->text, "a-gone.jpg");
}

static bool try_inspecting(const mapconv_map *first, const mapconv_map *second)
{
    const mapconv_options options = {.texture_paths = (const char *[]){".", NULL}};
    mapconv_report_free(&report);
    mapconv_diff *diff = mapconv_compare(first, second, &options, &report);
    bool ok = diff && mapconv_check(second, &options, &report);
    mapconv_diff_free(diff);
    if (!ok)
        assert_string_equal(report.error->code, "out-of-memory");
    return ok;
}

TEST(each_allocation_of_a_diff_or_a_check_may_fail)
{
    make_level();
    const char *lamp = "{ \"classname\" \"light\" \"targetname\" \"a\" \"origin\" \"1 0 0\" }\n";
    const char *level = format("%s%s", content_of("b.map").bytes, lamp);
    const mapconv_map *first = load_map("c.map", format("%s%s", level, replaced(lamp, "1", "90")));
    const mapconv_map *second = load_map("d.map", replaced(level, "\"1 0 0", "\"5 0 0"));
    long failing = 0;
    do
        allocations_left = ++failing;
    while (!try_inspecting(first, second));
    assert_true(failing > 10 && allocations_left > 0);
    allocations_left = 0;
}

RUN_TESTS(IN_FOLDER(each_allocation_may_fail),
          IN_FOLDER(each_allocation_of_a_port_and_of_its_way_back_may_fail),
          IN_FOLDER(the_disk_may_fill_up_at_an_image),
          IN_FOLDER(each_allocation_of_a_diff_or_a_check_may_fail))
