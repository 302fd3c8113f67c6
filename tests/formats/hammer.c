/* RMF and JMF. The samples are the Half-Life room with a group, a hidden visgroup and a path. */
#include "base/array.h"
#include "convert/play.h"
#include "model/entity.h"
#include "textures/files.h"

static const char *const samples[] = {"samples/room.rmf", "samples/room.jmf"};

static const char *as_map(slice file)
{
    return write_map(read_bytes(file, NULL), "map", NULL).bytes;
}

static size_t offset_of(slice file, slice part)
{
    size_t at = 0;
    while (!text_equal(text_head(text_after(file, at), part.length), part))
        assert_true(++at < file.length);
    return at;
}

static slice with_bytes(slice file, size_t at, slice bytes)
{
    char *copy = memcpy(format("%*s", (int)file.length, ""), file.bytes, file.length);
    memcpy(copy + at, bytes.bytes, bytes.length);
    return (slice){copy, file.length};
}

TEST(each_has_the_surfaces_of_the_room)
{
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const char *text = as_map(project_file(samples[i]));
        assert_true(report.no_way_back);
        assert_contains(text, "// Game: Half-Life\n// Format: Valve\n{\n");
        assert_lacks(text, "mapconv");
        mapconv_diff *diff =
            mapconv_compare(read_map(sample("room-halflife.map")), read_map(text), NULL, &report);
        for (size_t k = 0; k < diff->change_count; k++)
            assert_contains("key-removed entity-added brush-regrouped", diff->changes[k].code);
        mapconv_diff_free(diff);
    }
}

TEST(visgroups_groups_and_paths_arrive)
{
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const char *lines = lines_of(as_map(project_file(samples[i])));
        assert_contains(lines, "_tb_type=_tb_layer _tb_name=Roof _tb_id=1 _tb_layer_hidden=1 [");
        assert_contains(lines, "_tb_type=_tb_group _tb_name=Unnamed _tb_id=2 [");
        assert_contains(lines, "path_corner origin=320,0,36 targetname=round target=gate\n");
        assert_contains(lines,
                        i ? "targetname=gate target=round02 wait=2 message=bell angles=0,90,0\n"
                          : "targetname=gate target=round02 wait=2\n");
        assert_contains(lines, "origin=64,128,36 targetname=round02 target=round\n");
    }
}

TEST(a_path_ends_or_comes_back_by_its_direction)
{
    const size_t class_bytes = 128;
    slice file = project_file(samples[0]);
    size_t direction = offset_of(file, text_of("path_corner")) + class_bytes;
    assert_contains(lines_of(as_map(with_word(file, direction, 0))), "targetname=round02\n");
    assert_contains(
        lines_of(as_map(with_word(file, direction, 2))),
        "target=round03\npath_corner origin=64,0,36 targetname=round03 target=round wait=2\n");
}

TEST(an_old_rmf_has_standard_faces_and_its_visgroups_last)
{
    const char *text = as_map(project_file("tests/fuzz/seeds/rmf/old.rmf"));
    assert_contains(text, KEY("_tb_name", "Roof") KEY("_tb_id", "1") "{\n");
    assert_contains(text, "trim [ 0 0 1 8 ] [ 1 0 0 0 ] 90 1 -1\n");
}

TEST(a_corner_is_never_rounded_and_a_bent_face_is_reported)
{
    slice file = project_file(samples[0]);
    const float corner[] = {-272, -208, -64};
    const float moved[] = {-272.3F, -208, -64.7F};
    const char *text = as_map(with_bytes(file, offset_of(file, BYTES_OF(corner)), BYTES_OF(moved)));
    assert_contains(message("bent-brush")->text, "0.7");
    assert_near(map_volume(read_map(text)), map_volume(read_bytes(file, NULL)), 1e5);
    assert_non_null(write_map(read_bytes(file, NULL), "xml", NULL).bytes);
    assert_int_equal(report.message_count, 0);
}

TEST(its_content_may_show_another_game)
{
    slice file = project_file(samples[1]);
    for (int face = 0; face < 6; face++)
        file = with_bytes(file, offset_of(file, text_of("!water")), text_of("*"));
    assert_int_equal(read_bytes(file, NULL)->format->game, MAPCONV_QUAKE);
    assert_contains(as_map(file), "// Game: Quake\n");
    const char *xml = write_map(read_bytes(file, NULL), "xml", NULL).bytes;
    assert_true(text_equal(write_map(read_map(xml), "jmf", NULL), file));
}

TEST(a_quote_in_a_value_stays_text)
{
    slice file = project_file(samples[0]);
    const char *text =
        as_map(with_bytes(file, offset_of(file, text_of("Hall and")), text_of("\" \"x\"\n}")));
    assert_contains(text, KEY("message", "' 'x' }d Courtyard"));
}

/* One solid of a JMF with a patch of 3 by 3 in place of its faces. */
TEST(a_patch_stays_a_patch)
{
    const size_t side = 32;
    const size_t solid_head = 28;
    slice file = project_file("tests/fuzz/seeds/jmf/all.jmf");
    size_t world = offset_of(file, text_of("worldspawn"));
    size_t first_face = world + offset_of(text_after(file, world), text_of("wood")) - 72;
    output out = {0};
    put_text(&out, text_head(with_word(file, first_face - solid_head - 8, 1),
                             first_face - solid_head - 4));
    const uint32_t words[] = {1, 0, 0, 0, 0, 0, 0, 3, 3};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        put_unsigned(&out, words[i], 4);
    put_padded(&out, text_of(""), 64);
    put_padded(&out, text_of("arch"), 68);
    for (size_t i = 0; i < side * side; i++) {
        const size_t column = i / side;
        const float control[9] = {(float)column, (float)(i % side), 0.1F, [6] = 0.5F, 2};
        put_text(&out, BYTES_OF(control));
    }
    const char *text = write_map(read_bytes(kept_text(&out), NULL), "quake3", NULL).bytes;
    assert_contains(text, "patchDef2\n{\narch\n( 3 3 0 0 0 )\n");
    assert_contains(text, "( ( 2 0 0.1 0.5 2 ) ( 2 1 0.1 0.5 2 ) ( 2 2 0.1 0.5 2 ) )\n)");
}

TEST(the_wads_that_are_given_are_named)
{
    make_file("wads/base.wad", wad_file('3', "brick", 16, 16));
    make_file("maps/x", text_of(""));
    as_map(project_file(samples[0]));
    assert_non_null(message("no-wad"));
    const mapconv_options options = {.texture_paths =
                                         (const char *[]){"wads/base.wad", "wads", NULL}};
    mapconv_map *map = read_bytes(project_file(samples[0]), NULL);
    assert_true(mapconv_save(map, "maps/a.map", mapconv_target(map, "map"), &options, &report));
    assert_contains(content_of("maps/a.map").bytes, KEY("wad", "../wads/base.wad"));
}

TEST(neither_is_written_and_the_error_says_what_is)
{
    assert_null(try_convert(sample("room.map"), "rmf", NULL));
    assert_contains(message("read-only")->text, "Hammer and J.A.C.K. open a .map");
    mapconv_map *map = read_bytes(project_file(samples[1]), NULL);
    assert_true(mapconv_set_value(map, map->entities, "message", "edited", &report));
    assert_null(write_map(map, "jmf", NULL).bytes);
    assert_non_null(message("read-only"));
    assert_null(mapconv_create(mapconv_find_format("rmf"), &report));
}

TEST(another_version_is_refused)
{
    slice file = with_word(project_file(samples[1]), 4, 123);
    assert_null(mapconv_read(file.bytes, file.length, NULL, &report));
    assert_contains(message("unknown-version")->text, "123");
}

static void put_rmf_object(output *out, const char *type, size_t children)
{
    put_unsigned(out, strlen(type) + 1, 1);
    put_padded(out, text_of(type), strlen(type) + 8);
    put_unsigned(out, children, 4);
}

/* An RMF whose only entity is a light inside that many groups. */
static slice nested_rmf(size_t depth)
{
    output out = {0};
    put_padded(&out, text_of("\xcd\xcc\x0c@RMF"), 11);
    put_rmf_object(&out, "CMapWorld", 1);
    for (size_t i = 0; i < depth; i++)
        put_rmf_object(&out, "CMapGroup", 1);
    put_rmf_object(&out, "CMapEntity", 0);
    put_padded(&out, text_of("\6light"), 7 + 42);
    put_padded(&out, text_of("\13worldspawn"), 12 + 28);
    return kept_text(&out);
}

static void put_jmf_entity(output *out, const char *class, size_t group)
{
    put_unsigned(out, strlen(class), 4);
    put_padded(out, text_of(class), strlen(class) + 16);
    put_unsigned(out, group, 4);
    put_padded(out, text_of(""), 8 + 13 * 4 + 80 + 12);
}

/* A JMF whose only entity is a light inside that many groups. The innermost group comes first, and
 * the outermost has that parent. */
static slice nested_jmf(size_t depth, size_t parent)
{
    output out = {0};
    put_padded(&out, text_of("JHMFy"), 12);
    put_unsigned(&out, depth, 4);
    for (size_t id = depth; id; id--) {
        put_unsigned(&out, id, 4);
        put_unsigned(&out, id > 1 ? id - 1 : parent, 4);
        put_padded(&out, text_of(""), 12);
    }
    put_padded(&out, text_of(""), 4 + 24 + 8);
    put_jmf_entity(&out, "worldspawn", 0);
    put_jmf_entity(&out, "light", depth);
    return kept_text(&out);
}

TEST(groups_are_read_at_any_depth)
{
    const size_t depth = 30000;
    const slice files[] = {nested_rmf(depth), nested_jmf(depth, 0)};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const mapconv_map *map =
            kept_map(mapconv_read(files[i].bytes, files[i].length, NULL, &report));
        assert_int_equal(map->entity_count, depth + 2);
        for (const mapconv_entity *e = map->entities + 1; e <= map->entities + depth; e++)
            assert_near(entity_number(e, "_tb_group", 0), entity_number(e, "_tb_id", 0) - 1, 0);
        assert_near(entity_number(&map->entities[depth + 1], "_tb_group", 0), (double)depth, 0);
    }
}

TEST(a_circle_of_groups_is_refused)
{
    slice file = nested_jmf(5, 3);
    assert_null(mapconv_read(file.bytes, file.length, NULL, &report));
    assert_contains(message("too-large")->text, "inside itself");
}

TEST(a_path_name_is_kept_whole_or_refused)
{
    slice file = project_file(samples[1]);
    size_t at = offset_of(file, text_of("round")) - 4;
    size_t end = at + 4 + (unsigned char)file.bytes[at];
    for (int length = 200; length <= 2000; length *= 10) {
        output out = {0};
        put_text(&out, text_head(file, at));
        put_unsigned(&out, (size_t)length, 4);
        put(&out, format("%0*d", length, 7));
        put_text(&out, text_after(file, end));
        slice longer = kept_text(&out);
        if (length == 200)
            assert_contains(as_map(longer), format("\"%0*d\"", length, 7));
        else
            assert_null(mapconv_read(longer.bytes, longer.length, NULL, &report));
    }
    assert_contains(message("too-large")->text, "a path's name");
}

RUN_TESTS(IN_FOLDER(each_has_the_surfaces_of_the_room),
          IN_FOLDER(visgroups_groups_and_paths_arrive),
          IN_FOLDER(a_path_ends_or_comes_back_by_its_direction),
          IN_FOLDER(an_old_rmf_has_standard_faces_and_its_visgroups_last),
          IN_FOLDER(a_corner_is_never_rounded_and_a_bent_face_is_reported),
          IN_FOLDER(its_content_may_show_another_game), IN_FOLDER(a_quote_in_a_value_stays_text),
          IN_FOLDER(a_patch_stays_a_patch), IN_FOLDER(the_wads_that_are_given_are_named),
          IN_FOLDER(neither_is_written_and_the_error_says_what_is),
          IN_FOLDER(another_version_is_refused), IN_FOLDER(groups_are_read_at_any_depth),
          IN_FOLDER(a_circle_of_groups_is_refused), IN_FOLDER(a_path_name_is_kept_whole_or_refused))
