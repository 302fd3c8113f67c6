/* The faces that a VMF's overlays and cubemaps list. */
#include "base/array.h"
#include "convert/play.h"
#include "textures/files.h"

static const mapconv_options plain = {.no_textures = true, .texture_size = {64, 64}};

/* An overlay of that half width, which lies flat at that place. */
static const char *overlay(const char *sides, const char *place, int reach)
{
    return format("entity\n{\n" KEY("classname", "info_overlay") KEY("sides", "%s")
                      KEY("origin", "%s") KEY("BasisOrigin", "%s") KEY("BasisU", "1 0 0")
                          KEY("BasisV", "0 1 0") KEY("uv0", "-%d -%d 0")
                              KEY("uv2", "%d %d 0") "}\n",
                  sides, place, place, reach, reach, reach, reach);
}

static const char *lister(const char *class, const char *key, const char *sides)
{
    return format("entity\n{\n" KEY("classname", "%s") KEY("%s", "%s")
                      KEY("origin", "0 0 99") "}\n",
                  class, key, sides);
}

/* Two cubes of 16 units. The second starts at x = 32, and its top is side 700. */
static const char *cubes_with(const char *entities)
{
    const char *cubes = format("%s%s", cube_at(0, 0, "t 0 0 0 1 1"), cube_at(32, 0, "t 0 0 0 1 1"));
    const char *vmf = try_convert(world_with(cubes), "vmf", &(mapconv_options){.no_notes = true});
    return format("%s%s", replaced(vmf, "\"id\" \"12\"", "\"id\" \"700\""), entities);
}

static const char *with_plain_line_ends(const char *text)
{
    while (strstr(text, "\r\n"))
        text = replaced(text, "\r\n", "\n");
    return text;
}

static const char *list_in(const char *vmf)
{
    const char *list = strstr(vmf, "\"sides\" \"") + strlen("\"sides\" \"");
    return format("%.*s", (int)strcspn(list, "\""), list);
}

/* The first plane point of the one side that has the list's id. */
static const char *listed_point(const char *vmf)
{
    const char *side = format("\"id\" \"%s\"\r\n\t\t\t\"plane\" \"(", list_in(vmf));
    assert_int_equal(occurrences(vmf, side), 1);
    const char *point = strstr(vmf, side) + strlen(side);
    return format("%.*s", (int)strcspn(point, ")"), point);
}

static const mapconv_diff *changes(const char *first, const char *second)
{
    static mapconv_diff *latest;
    mapconv_diff_free(latest);
    return latest = first ? mapconv_compare(read_map(first), read_map(second), NULL, NULL) : NULL;
}

static size_t change_count(const char *first, const char *second)
{
    size_t count = changes(first, second)->change_count;
    changes(NULL, NULL);
    return count;
}

TEST(a_listed_face_keeps_its_id_through_every_format)
{
    static const char *const targets[] = {"halflife", "quake", "quake2", "quake3-bp",
                                          "doom3",    "wed",   "wmp"};
    const char *level = cubes_with(overlay("700", "40 8 16", 4));
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const char *port = try_convert(level, targets[i], &plain);
        assert_true(!message("side-lists") && !message("flags") && !report.no_way_back);
        const char *home = convert(port, "vmf");
        assert_string_equal(list_in(home), "700");
        assert_string_equal(listed_point(home), listed_point(level));
    }
}

TEST(only_some_classes_have_lists)
{
    static const char *const lists[][2] = {{"env_cubemap", "sides"},
                                           {"info_no_dynamic_shadow", "SIDES"},
                                           {"info_overlay_transition", "sides2"}};
    const mapconv_options doubled = {.resize = 2};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        assert_contains(
            try_convert(cubes_with(lister(lists[i][0], lists[i][1], "3 700")), "vmf", &doubled),
            "\"id\" \"700\"");
    assert_lacks(try_convert(cubes_with(lister("comp_prop_rope", "sides", "700")), "vmf", &doubled),
                 "\"id\" \"700\"");
}

TEST(a_face_keeps_its_lighting_beside_its_id)
{
    const char *level = cubes_with(overlay("1", "0 8 8", 4));
    level = replaced(level, "\"lightmapscale\" \"16\"", "\"lightmapscale\" \"4\"");
    const char *home = convert(try_convert(level, "halflife", &plain), "vmf");
    assert_string_equal(listed_point(home), listed_point(level));
    assert_int_equal(occurrences(home, "\"lightmapscale\" \"4\""), 1);
    assert_int_equal(occurrences(home, "\"lightmapscale\" \"16\""), 11);
}

TEST(a_saved_port_with_a_new_brush_gets_its_faces_from_the_original)
{
    const char *level = cubes_with(overlay("700", "40 8 16", 4));
    const char *port = as_saved(
        with_plain_line_ends(write_map(load_map("level.vmf", level), "halflife", &plain).bytes));
    port =
        replaced(port, "{\n(", format("%s{\n(", cube_at(96, 0, "t [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1")));
    const char *home = write_map(load_map("port.map", port), "vmf", NULL).bytes;
    assert_int_equal(occurrences(home, "\tsolid"), 3);
    assert_string_equal(listed_point(home), listed_point(level));
}

/* Gives the text of a map's second brush, with its notes. */
static const char *second_brush(const char *map)
{
    const char *start = strstr(strstr(map, "\n}\n"), "{\n");
    return format("%.*s", (int)(strstr(start, "\n}\n") + 3 - start), start);
}

TEST(a_copy_of_a_face_is_not_listed_and_a_deleted_face_leaves_its_id_unused)
{
    const char *level = cubes_with(
        format("%s%s", overlay("700", "40 8 16", 4), lister("env_cubemap", "sides", "5")));
    const char *port = with_plain_line_ends(try_convert(level, "halflife", &plain));
    const char *brush = second_brush(port);
    const char *copy = brush;
    while (strstr(copy, " 16 ) "))
        copy = replaced(copy, " 16 ) ", " 64 ) ");
    const char *home = convert(replaced(port, brush, format("%s%s", copy, brush)), "vmf");
    assert_string_not_equal(list_in(home), "700");
    assert_string_equal(listed_point(home), listed_point(level));

    port = with_plain_line_ends(
        try_convert(cubes_with(overlay("7", "40 8 16", 4)), "halflife", &plain));
    home = convert(
        replaced(port, second_brush(port), cube_at(96, 0, "t [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1")),
        "vmf");
    assert_string_equal(list_in(home), "7");
    assert_lacks(home, "\"id\" \"7\"\r\n\t\t\t\"plane\"");
}

static size_t listed_triangles(const char *entity)
{
    const char *level = format("%s%s", sample("hill.vmf"), entity);
    const char *home = convert(try_convert(level, "halflife", &plain), "vmf");
    assert_int_equal(change_count(level, home), 0);
    return occurrences(list_in(home), " ") + 1;
}

TEST(a_displacement_is_listed_by_its_triangles)
{
    assert_int_equal(listed_triangles(overlay("1", "32 32 0", 8)), 2);
    assert_int_equal(listed_triangles(overlay("1", "128 128 0", 8)), 8);
    assert_int_equal(listed_triangles(lister("env_cubemap", "sides", "1 1")), 32);
}

TEST(an_overlay_lists_no_more_faces_than_vbsp_takes)
{
    const char *flat = replaced(sample("hill.vmf"), "\"power\" \"2\"", "\"power\" \"3\"");
    const char *level =
        format("%s%s", without_lines(flat, "\"row"), overlay("1", "128 128 0", 128));
    const char *home = convert(try_convert(level, "halflife", &plain), "vmf");
    assert_non_null(message("side-lists"));
    assert_int_equal(occurrences(list_in(home), " "), 62);
}

TEST(diff_compares_the_faces_and_not_their_ids)
{
    const char *level = cubes_with(overlay("700", "40 8 16", 4));
    const char *renumbered =
        replaced(replaced(level, "\"700\"", "\"9000\""), "\"700\"", "\"9000\"");
    assert_int_equal(change_count(level, renumbered), 0);
    const char *moved =
        replaced(replaced(level, "\"700\"", "\"12\""), "\"id\" \"6\"", "\"id\" \"700\"");
    const mapconv_diff *diff = changes(level, moved);
    assert_int_equal(diff->change_count, 1);
    assert_contains(diff->changes->text, "from 'the face at 40 8 16' to 'the face at 8 8 16'");
    changes(NULL, NULL);
}

TEST(an_overlay_is_resized_with_its_face)
{
    const char *doubled = try_convert(cubes_with(overlay("700", "40 8 16", 4)), "vmf",
                                      &(mapconv_options){.resize = 2});
    assert_contains(doubled, "\"BasisOrigin\" \"80 16 32\"");
    assert_contains(doubled, "\"uv2\" \"8 8 0\"");
}

TEST(an_id_stays_with_its_face_when_the_library_swaps_surfaces)
{
    const char *level = cubes_with(overlay("700", "40 8 16", 4));
    mapconv_map *map = read_map(level);
    mapconv_brush *brush = &map->entities->brushes[1];
    mapconv_face faces[] = {brush->faces[0], brush->faces[5]};
    faces[0].surface = brush->faces[5].surface;
    faces[1].surface = &(mapconv_surface){text_of("other")};
    assert_true(mapconv_set_face(map, brush, 0, &faces[0], NULL) &&
                mapconv_set_face(map, brush, 5, &faces[1], NULL));
    assert_string_equal(listed_point(write_map(map, "vmf", NULL).bytes), listed_point(level));
}

/* Ports a cube, lays an overlay on it as Hammer does, and takes it home. */
static const char *home_with_new_overlay(const char *tail, const char *home)
{
    const char *port =
        write_map(load_map("cube.map", world_with(cube_at(0, 0, tail))), "vmf", &plain).bytes;
    port = format("%s%s", without_lines(port, "//"), overlay("6", "8 8 16", 4));
    return write_map(load_map("cube.vmf", port), home, &plain).bytes;
}

TEST(an_overlay_that_is_added_to_a_port_keeps_its_face_and_spoils_no_note)
{
    assert_string_equal(listed_point(convert(home_with_new_overlay("t 0 0 0 1 1", "quake"), "vmf")),
                        "0 0 16");
    assert_int_equal(
        occurrences(home_with_new_overlay("e1u1/t 0 0 0 1 1 0 1 300", "quake2"), " 0 1 300"), 6);
    assert_true(message("side-lists") && !message("stale-note"));
}

RUN_TESTS(IN_FOLDER(an_overlay_is_resized_with_its_face),
          IN_FOLDER(an_id_stays_with_its_face_when_the_library_swaps_surfaces),
          IN_FOLDER(an_overlay_that_is_added_to_a_port_keeps_its_face_and_spoils_no_note),
          IN_FOLDER(a_listed_face_keeps_its_id_through_every_format),
          IN_FOLDER(only_some_classes_have_lists),
          IN_FOLDER(a_face_keeps_its_lighting_beside_its_id),
          IN_FOLDER(a_saved_port_with_a_new_brush_gets_its_faces_from_the_original),
          IN_FOLDER(a_copy_of_a_face_is_not_listed_and_a_deleted_face_leaves_its_id_unused),
          IN_FOLDER(a_displacement_is_listed_by_its_triangles),
          IN_FOLDER(an_overlay_lists_no_more_faces_than_vbsp_takes),
          IN_FOLDER(diff_compares_the_faces_and_not_their_ids))
