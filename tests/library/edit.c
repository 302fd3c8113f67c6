/* Creating, editing and copying. */
#include "base/array.h"
#include "geometry/vector.h"
#include "support.h"

#define assert_refused(call, expected)                                                             \
    (assert_false(call), assert_string_equal(report.error->code, expected),                        \
     mapconv_report_free(&report))

static const mapconv_brush *some_box(const char *tail)
{
    return read_map(world_with(box_brush(tail)))->entities->brushes;
}

static const char *text_in_own_format(mapconv_map *map)
{
    return write_as(map, map->format, NULL).bytes;
}

TEST(a_room_from_nothing_is_the_same_level_in_every_format)
{
    const mapconv_brush *wall = some_box("brick 8 -4 30 0.5 2");
    const mapconv_format *own;
    for (size_t i = 0; (own = mapconv_format_at(i))->kind != MAPCONV_ARCHIVE; i++) {
        if (own->form == MAPCONV_PRIMITIVES || !own->write)
            continue;
        mapconv_map *map = kept_map(mapconv_create(own, &report));
        assert_non_null(mapconv_add_brush(map, map->entities, wall->faces, 6, &report));
        assert_true(mapconv_set_value(map, mapconv_add_entity(map, "info_player_start", &report),
                                      "origin", "1 2 3", &report));
        mapconv_map *read = read_map(text_in_own_format(map));
        assert_ptr_equal(read->format, own);
        assert_true(mapconv_check(read, NULL, &report) &&
                    report.message_count == (message("start-in-solid") != NULL));
        const char *quake = without_lines(
            write_map(read, "quake", &(mapconv_options){.keep_entities = true}).bytes, "//");
        while (strchr(quake, '\r'))
            quake = replaced(quake, "\r", "");
        assert_int_equal(occurrences(quake, " brick 8 -4 30 0.5 2\n"), 6);
        assert_contains(quake, "{\n\"classname\" \"info_player_start\"\n\"origin\" \"1 2 3\"\n}\n");
        assert_near(map_volume(read_map(quake)), 64 * 96 * 32, 0);
    }
    assert_refused(mapconv_create(own, &report), "bad-call");
}

static const char untidy[] =
    "// a header\r\n{\r\n  \"classname\"\t\"worldspawn\" // the world\r\n"
    "  \"message\"  \"old\"  // a title\r\n"
    "  {\r\n  (0 0 0) (0 1.0 0) (0 0 1)  a 0.0 0 0 1.000 1 // west\r\n  }\r\n"
    "  \"late\" \"1\"\r\n"
    "  // second\r\n  {\r\n  (0 0 0) (0 1 0) (0 0 1) b 0 0 0 1 1\r\n  }\r\n}\r\n"
    "// a lamp\r\n{\r\n\"classname\" \"light\"\r\n}\r\n";

TEST(an_edit_changes_only_its_own_text)
{
    mapconv_map *map = read_map(untidy);
    mapconv_entity *world = map->entities;
    assert_true(mapconv_set_value(map, world, "message", "new", &report));
    const char *expected = replaced(untidy, "\"message\"  \"old\"", "\"message\" \"new\"");
    assert_string_equal(text_in_own_format(map), expected);

    mapconv_face face = world->brushes->faces[0];
    face.projection.offset[1] = 7;
    face.surface = &(mapconv_surface){.texture = text_of("stone")};
    assert_true(mapconv_set_face(map, world->brushes, 0, &face, &report));
    expected = replaced(expected, "a 0.0 0 0", "stone 0.0 7 0");
    assert_string_equal(text_in_own_format(map), expected);

    assert_true(mapconv_set_value(map, &map->entities[1], "light", "200", &report));
    assert_string_equal(text_in_own_format(map),
                        replaced(expected, "\"light\"\r\n", "\"light\"\r\n\"light\" \"200\"\r\n"));
    assert_true(mapconv_remove_entity(map, 1) && mapconv_remove_brush(map, world, 0));
    assert_true(mapconv_set_value(map, world, "message", NULL, &report));
    expected = "// a header\r\n{\r\n  \"classname\"\t\"worldspawn\" // the world\r\n// a title\r\n "
               " \"late\" \"1\"\r\n"
               "  // second\r\n  {\r\n  (0 0 0) (0 1 0) (0 0 1) b 0 0 0 1 1\r\n  }\r\n}\r\n";
    assert_string_equal(text_in_own_format(map), expected);
    assert_string_equal(convert(write_map(map, "xml", NULL).bytes, "map"), expected);
}

TEST(setting_what_is_there_changes_nothing)
{
    for (const char *const *name = sample_names; *name; name++) {
        mapconv_map *map = read_map(sample(*name));
        for (mapconv_entity *e = map->entities; e < map->entities + map->entity_count; e++)
            for (mapconv_brush *b = e->brushes; b < e->brushes + e->brush_count; b++)
                for (size_t i = 0; i < b->face_count; i++)
                    assert_true(mapconv_set_face(map, b, i, &b->faces[i], &report));
        const char *text = text_in_own_format(map);
        /* A .wmp names its texture file after itself, and this one has no name. */
        text = strstr(text, "<level.") ? replaced(text, "<level.", "<room.") : text;
        assert_string_equal(text, sample(*name));
    }
}

TEST(what_a_format_cannot_write_is_refused)
{
    static const char *const values[] = {"a\" \"b", "two\nlines", "c:\\"};
    const mapconv_brush *others[] = {some_box("a/b 0 0 0 1 1 0 1 300"),
                                     some_box("t [ 1 1 0 0 ] [ 0 1 1 0 ] 0 1 1")};
    mapconv_map *map = read_map(untidy);
    mapconv_entity *world = map->entities;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        assert_refused(mapconv_set_value(map, world, "message", values[i], &report), "unwritable");
        assert_refused(mapconv_set_value(map, world, values[i], "1", &report), "unwritable");
        assert_refused(mapconv_add_entity(map, values[i], &report), "unwritable");
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_refused(mapconv_add_brush(map, world, others[i]->faces, 6, &report), "unwritable");
        assert_refused(mapconv_set_face(map, world->brushes, 0, others[i]->faces, &report),
                       "unwritable");
    }
    mapconv_face face = world->brushes->faces[0];
    face.surface = &(mapconv_surface){.texture = text_of("a\nb")};
    assert_refused(mapconv_add_brush(map, world, &face, 1, &report), "unwritable");
    assert_refused(mapconv_add_brush(map, world, &face, 0, &report), "unwritable");
    assert_string_equal(text_in_own_format(map), untidy);
}

TEST(misuse_of_an_edit_is_refused)
{
    mapconv_map *other = read_map(untidy);
    mapconv_map *map = read_map(untidy);
    mapconv_entity *stale = map->entities;
    mapconv_face face = stale->brushes->faces[0];
    assert_non_null(mapconv_add_entity(map, "light", &report));
    mapconv_brush *brush = map->entities->brushes;
    assert_refused(mapconv_set_value(map, stale, "a", "b", &report), "bad-call");
    assert_refused(mapconv_set_value(map, NULL, "a", "b", &report), "bad-call");
    assert_refused(mapconv_set_value(map, map->entities, NULL, "b", &report), "bad-call");
    assert_refused(mapconv_add_entity(NULL, "light", &report), "bad-call");
    assert_refused(mapconv_add_brush(map, map->entities, NULL, 4, &report), "bad-call");
    assert_refused(mapconv_set_face(map, other->entities->brushes, 0, &face, &report), "bad-call");
    assert_refused(mapconv_set_face(map, brush, 1, &face, &report), "bad-call");
    face.points[1].y = NAN;
    assert_refused(mapconv_set_face(map, brush, 0, &face, &report), "bad-call");
    assert_refused(mapconv_set_face(map, brush, 0, &(mapconv_face){0}, &report), "bad-call");
    assert_false(mapconv_remove_entity(map, 3) || mapconv_remove_brush(map, map->entities, 2) ||
                 mapconv_remove_brush(map, stale, 0));
    while (map->entity_count)
        assert_true(mapconv_remove_entity(map, 0));
    assert_refused(write_map(map, "wed", NULL).bytes, "empty");
}

TEST(a_surface_put_straight_into_a_face_is_taken_in)
{
    mapconv_map *map = read_map(world_with(box_brush("t 0 0 0 1 1")));
    mapconv_surface own = *map->entities->brushes->faces->surface;
    own.texture = text_of("sky1");
    map->entities->brushes->faces->surface = &own;
    assert_contains(write_map(map, "wed", &(mapconv_options){.keep_map = true}).bytes, " : 0101 ");
    assert_string_equal(text_in_own_format(map),
                        replaced(world_with(box_brush("t 0 0 0 1 1")), " t ", " sky1 "));
}

TEST(blocks_can_be_edited_and_saved_again_and_again)
{
    const mapconv_brush *wall = some_box("t 0 0 0 1 1");
    mapconv_map *map = read_map(wed_box("t", "0000", "0010"));
    mapconv_face top = map->entities->brushes->faces[5];
    for (int height = 40; height <= 48; height += 8) {
        top.points[0].z = top.points[1].z = top.points[2].z = height;
        assert_true(mapconv_set_face(map, map->entities->brushes, 5, &top, &report));
        mapconv_map *read = read_map(text_in_own_format(map));
        assert_near(map_volume(read), 64 * 96 * height, 0);
        assert_int_equal(read->entities->brushes->block->flags, 2);
    }
    top.points[0].z = top.points[1].z = top.points[2].z = -8;
    assert_refused(mapconv_set_face(map, map->entities->brushes, 5, &top, &report), "unwritable");
    assert_refused(mapconv_add_brush(map, map->entities, wall->faces, 5, &report), "unwritable");
    assert_non_null(mapconv_add_brush(map, mapconv_add_entity(map, "func_door", &report),
                                      wall->faces, 6, &report));
    assert_contains(convert(text_in_own_format(map), "quake"), "\"func_door\"\n{\n(");
    assert_near(map_volume(map), 64 * 96 * (48 + 32), 0);
    mapconv_map *converted = read_map(sample("room.map"));
    assert_non_null(write_map(converted, "wed", NULL).bytes);
    assert_refused(mapconv_add_entity(converted, "light", &report), "bad-call");
}

TEST(an_edit_leaves_the_other_notes_in_force)
{
    mapconv_map *map = read_map(convert(sample("room-quake2.map"), "quake"));
    assert_true(mapconv_set_value(map, map->entities, "sky", "night", &report));
    assert_string_equal(without_lines(write_map(map, "quake2", NULL).bytes, "\"sky\" \"night\""),
                        sample("room-quake2.map"));
}

TEST(a_copy_outlives_its_original)
{
    for (const char *const *name = sample_names; *name; name++) {
        const char *wed =
            try_convert(sample(*name), "wed", &(mapconv_options){.texture_size = {8, 8}});
        for (int converted = 0; converted < 2; converted++) {
            const mapconv_options options = {.texture_size = {8, 8}};
            mapconv_map *map = mapconv_read(sample(*name), strlen(sample(*name)), NULL, &report);
            assert_true(!converted ||
                        mapconv_convert(map, mapconv_find_format("wed"), &options, &report));
            mapconv_map *copy = kept_map(mapconv_copy(map, &report));
            mapconv_free(map);
            assert_string_equal(write_map(copy, "wed", &options).bytes, wed);
        }
    }
}

TEST(adding_many_moves_an_array_seldom)
{
    mapconv_map *map = kept_map(mapconv_create(mapconv_find_format("quake"), &report));
    size_t moves = 0;
    for (int i = 0; i < 5000; i++) {
        const mapconv_entity *before = map->entities;
        assert_non_null(mapconv_add_entity(map, "light", &report));
        moves += map->entities != before;
    }
    assert_true(map->entity_count == 5001 && moves < 30);
}

TEST(a_scale_is_kept_or_refused_where_a_form_has_none)
{
    mapconv_map *blocks = read_map(wed_box("t", "0000", "0000"));
    mapconv_brush *block = blocks->entities->brushes;
    mapconv_face face = block->faces[0];
    face.projection.scale[0] = 2;
    assert_true(mapconv_set_face(blocks, block, 0, &face, &report));
    const mapconv_map *read = read_map(text_in_own_format(blocks));
    assert_near(vec3_length(mapconv_face_mapping(read->entities->brushes->faces).axis[0]), 0.5, 0);

    mapconv_map *primitives =
        read_map(try_convert(world_with(box_brush("t 0 0 0 1 1")), "quake3-bp",
                             &(mapconv_options){.texture_size = {64, 64}}));
    face = primitives->entities->brushes->faces[0];
    face.projection.scale[0] = 2;
    assert_refused(mapconv_set_face(primitives, primitives->entities->brushes, 0, &face, &report),
                   "unwritable");
}

TEST(another_games_surface_is_refused_unless_it_is_plain)
{
    const mapconv_brush *water = some_box("*water 0 0 0 1 1");
    const mapconv_brush *wall = some_box("wall 0 0 0 1 1");
    mapconv_map *map = kept_map(mapconv_create(mapconv_find_format("quake2"), &report));
    assert_refused(mapconv_add_brush(map, map->entities, water->faces, 6, &report), "unwritable");
    assert_non_null(mapconv_add_brush(map, map->entities, wall->faces, 6, &report));
}

TEST(what_is_added_after_a_repair_is_repaired_too)
{
    const mapconv_options repair = {.repair = true};
    const char *clean = world_with(box_brush("t 0 0 0 1 1"));
    const mapconv_brush *turned =
        read_map(replaced(clean, "( 0 96 0 ) ( 0 0 32 )", "( 0 0 32 ) ( 0 96 0 )"))
            ->entities->brushes;
    mapconv_map *map = read_map(world_with(""));
    assert_non_null(write_map(map, "quake", &repair).bytes);
    assert_non_null(mapconv_add_brush(map, map->entities, turned->faces, 6, &report));
    assert_string_equal(write_map(map, "quake", &repair).bytes, clean);
}

TEST(a_surface_must_fit_the_format)
{
    const struct {
        const char *format;
        mapconv_surface surface;
        const char *words;
    } rows[] = {{"quake", {.number_count = 3}, "3 numbers"},
                {"quake2", {.number_count = 1}, "1 number"},
                {"quake2", {.number_count = 2}, "2 numbers"},
                {"quake", {.material = text_of("shiny")}, "and a material"},
                {"wed", {.material = text_of("two\nlines")}, "lines"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        mapconv_map *map = read_map(convert(world_with(box_brush("t 0 0 0 1 1")), rows[i].format));
        mapconv_face face = map->entities->brushes->faces[0];
        mapconv_surface surface = rows[i].surface;
        surface.texture = text_of("t");
        face.surface = &surface;
        assert_false(mapconv_set_face(map, map->entities->brushes, 0, &face, &report));
        assert_contains(message("unwritable")->text, rows[i].words);
    }
}

RUN_TESTS(CASE(a_room_from_nothing_is_the_same_level_in_every_format),
          CASE(an_edit_changes_only_its_own_text), CASE(setting_what_is_there_changes_nothing),
          CASE(what_a_format_cannot_write_is_refused), CASE(misuse_of_an_edit_is_refused),
          CASE(a_surface_put_straight_into_a_face_is_taken_in),
          CASE(blocks_can_be_edited_and_saved_again_and_again),
          CASE(an_edit_leaves_the_other_notes_in_force), CASE(a_copy_outlives_its_original),
          CASE(adding_many_moves_an_array_seldom),
          CASE(a_scale_is_kept_or_refused_where_a_form_has_none),
          CASE(another_games_surface_is_refused_unless_it_is_plain),
          CASE(what_is_added_after_a_repair_is_repaired_too), CASE(a_surface_must_fit_the_format))
