/* Reading .map files as people really save and type them. */
#include "base/array.h"
#include "base/output.h"
#include "textures/files.h"

static char *clean(void)
{
    return world_with(format("\"message\" \"hi\"\n%s", box_brush("brick 8 -4 30 0.5 2")));
}

static char *everywhere(const char *text, const char *old, const char *with)
{
    const char *at = strstr(text, old);
    if (!at)
        return format("%s", text);
    return format("%.*s%s%s", (int)(at - text), text, with,
                  everywhere(at + strlen(old), old, with));
}

static const char *as_bare_wed(const char *map)
{
    const char *wed = try_convert(map, "wed", &(mapconv_options){.no_notes = true});
    assert_non_null(wed);
    return everywhere(everywhere(without_lines(wed, "//"), "\r\n", "\n"), "\r", "\n");
}

TEST(every_way_of_saving_gives_the_same_level)
{
    const char *const variants[] = {
        everywhere(clean(), "\n", "\r\n"),
        format("// old Mac\r%s", everywhere(clean(), "\n", "\r")),
        format("\xef\xbb\xbf%s\x1a", clean()),
        everywhere(clean(), "\n", " "),
        everywhere(clean(), " ", " \t "),
        everywhere(everywhere(everywhere(clean(), "( ", "("), " )", ")"), ") (", ")("),
        everywhere(clean(), "\n", " // a { b\n; c \"\n# d\n/* e\n} */\n"),
        everywhere(clean(), " 30 ", " /* turn */ +3.0E1 // why\n "),
        everywhere(clean(), "0.5", "0,5"),
        everywhere(clean(), "brick", "\"brick\""),
        box_brush("brick 8 -4 30 0.5 2"),
        world_with(format("%s\"message\" \"late\"\n", box_brush("brick 8 -4 30 0.5 2"))),
    };
    const char *expected = as_bare_wed(clean());
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        assert_string_equal(as_bare_wed(variants[i]), expected);
        assert_string_equal(as_bare_wed(convert(variants[i], "valve")), expected);
        assert_string_equal(convert(variants[i], "quake"), variants[i]);
        assert_string_equal(convert(convert(variants[i], "xml"), "map"), variants[i]);
    }
}

TEST(what_other_tools_misread_is_reported_and_written_correctly)
{
    assert_contains(convert(everywhere(clean(), "0.5", "0,5"), "quake2"), "brick 8 -4 30 0.5 2\n");
    assert_int_equal(message("decimal-comma")->count, 6);
    assert_contains(convert(world_with(box_brush("t [1 0 0 0][0 1 1 0] -1.#IND 1 1")), "halflife"),
                    "t [ 1 0 0 0 ] [ 0 1 1 0 ] 0 1 1\n");
    assert_int_equal(message("bad-rotation")->place.column, 54);
    const char *keys = "\"origin\" \"10,5 2 3\"\n\"angles\" \"1, 2, 3\"\n\"_color\" "
                       "\"1,0.5,0\"\n\"message\" \"1,5\"\n";
    assert_string_equal(without_notes(convert(world_with(keys), "quake2")),
                        world_with("\"origin\" \"10.5 2 3\"\n\"angles\" \"1 2 3\"\n\"_color\" \"1 "
                                   "0.5 0\"\n\"message\" \"1,5\"\n"));
    assert_int_equal(message("decimal-comma")->count, 3);
    const char *brush = box_brush("t 0 0 0 1 1");
    assert_string_equal(without_notes(convert(brush, "quake2")), world_with(brush));
    assert_non_null(message("bare-brushes"));
    assert_string_equal(without_notes(convert(format("\xef\xbb\xbf%s\x1a", clean()), "quake2")),
                        clean());
}

TEST(a_number_right_after_a_bracket_stays_a_number_of_its_own)
{
    const char *map = replaced(convert(world_with(box_brush("t 0 7 0 1 1")), "valve"), "] 0", "]0");
    assert_int_equal(occurrences(convert(map, "standard"), " t 0 7 0 1 1\n"), 6);
}

TEST(an_upgrade_changes_only_faces_and_headers)
{
    const char *before =
        "// Game: Mine\r\n// Format: Standard\r\n{ // world\r\n\t\"classname\"\t"
        "\"worldspawn\"\r\n{\r\n\t(0 0 0)( 0 9 0 ) ( 0 0 9. ) \"a b\" 0 0 0 1 1 // x\r\n"
        "}\r\n}  \r\n; end";
    const char *after =
        "// Game: Mine\r\n// Format: Valve\r\n{ // world\r\n\t\"classname\"\t"
        "\"worldspawn\"\r\n\"mapversion\" \"220\"\r\n{\r\n\t(0 0 0)( 0 9 0 ) ( 0 0 9. ) "
        "\"a b\" [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1 // x\r\n}\r\n}  \r\n; end";
    assert_string_equal(convert(before, "valve"), after);
    assert_string_equal(convert(after, "standard"), before);
    assert_contains(convert(replaced(after, "\"220\"", "\"220\" // why"), "standard"),
                    "// why\r\n");
}

TEST(mapversion_comes_before_the_first_brush)
{
    const char *late = format("{\n%s\"mapversion\" \"220\"\n\"classname\" \"worldspawn\"\n}\n",
                              box_brush("t 0 0 0 1 1"));
    assert_contains(convert(late, "valve"), "{\n\"mapversion\" \"220\"\n{\n(");
    assert_int_equal(occurrences(convert(late, "valve"), "mapversion"), 1);
}

TEST(values_are_bytes_and_are_never_unescaped)
{
    static const char *const values[] = {
        "c:\\quake\\", "say \\\"go\\\" \\n", "\xc7\xef \x02 <&> %41", "one\ntwo // three", "",
        "a\\\\"};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const char *map =
            world_with(format("\"k\" \"first\"\n\"k\" \"%s\"\n\"\" \"\"\n", values[i]));
        assert_true(text_is(mapconv_value(&read_map(map)->entities[0], "k"), values[i]));
        assert_string_equal(convert(convert(map, "wed"), "quake"), map);
        assert_string_equal(convert(convert(map, "xml"), "quake"), map);
    }
}

TEST(names_may_look_like_syntax)
{
    static const char *const names[][2] = {
        {"{fence(2)", "{fence(2)"}, {"008", "008"},   {"\"old brick\"", "old brick"},
        {"#a;b", "#a;b"},           {"a\"b", "a\"b"}, {"\"//\"", "//"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *map = world_with(box_brush(format("%s 0 0 0 1 1", names[i][0])));
        assert_contains(convert(map, "valve"), format(") %s [", names[i][0]));
        const mapconv_map *back = read_map(convert(convert(map, "wed"), "quake"));
        assert_true(text_is(back->entities[0].brushes[0].faces[5].surface->texture, names[i][1]));
    }
    assert_contains(convert(wed_box("#a", "0000", "0000"), "map"), ") \"#a\" [");
}

TEST(flags_stay_with_their_face_and_absent_stays_absent)
{
    const char *map = replaced(
        replaced(world_with(box_brush("t 0 0 0 1 1")), "1 1\n", "1 1 2147483648 -1 0.75\n"),
        "1 1\n", "1 1 0 0 0\n");
    const char *up = convert(map, "valve");
    assert_contains(up, "] 0 1 1 2147483648 -1 0.75\n");
    assert_int_equal(occurrences(up, "] 0 1 1 0 0 0\n"), 1);
    assert_int_equal(occurrences(up, "] 0 1 1\n"), 4);
    assert_string_equal(convert(up, "standard"), map);
}

TEST(each_sample_is_known_by_its_content)
{
    static const char *const formats[] = {"quake",  "quake-valve",  "quake2",    "quake2-valve",
                                          "quake3", "quake3-valve", "quake3-bp", "halflife",
                                          "hexen2", "daikatana",    "wed",       "wmp",
                                          "vmf",    "doom3"};
    for (size_t i = 0; sample_names[i]; i++) {
        const char *text = sample(sample_names[i]);
        assert_string_equal(read_map(text)->format->name, formats[i]);
        const char *headless = without_lines(without_lines(text, "// Game"), "// Format");
        assert_string_equal(read_map(headless)->format->name, formats[i]);
        assert_int_equal(report.message_count, 0);
    }
}

TEST(faces_overrule_a_stale_header)
{
    static const char *const cases[][3] = {
        {"// Game: Quake\n// Format: Standard\n", "t 0 0 0 1 1 0 0 0", "quake2"},
        {"// Game: Quake\n// Format: Valve\n", "t 0 0 0 1 1", "quake"},
        {"// Game: Mine\n// Format: Quake2\n", "t 0 0 0 1 1", "quake2"},
        {"// Game: Mine\n// Format: Quake3\n", "t 0 0 0 1 1", "quake3"},
        {"// Game: Mine\n// Format: Standard\n", "a/b 0 0 0 1 1", "quake"},
        {"", "a/b 0 0 0 1 1", "quake2"},
        {"{ \"classname\" \"worldspawn\" \"wad\" \"a\" }", "common/clip 0 0 0 1 1", "quake"},
        {"", "common/caulk 0 0 0 1 1 0 0 0", "quake3"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *map = format("%s%s", cases[i][0], world_with(box_brush(cases[i][1])));
        assert_string_equal(read_map(map)->format->name, cases[i][2]);
    }
}

TEST(liquids_then_lights_then_tools_tell_quake_from_half_life)
{
    static const char *const cases[][3] = {
        {"*water1", "\"_light\" \"255 200 100 200\"", "quake"},
        {"!water1", "\"light\" \"200\"", "halflife-standard"},
        {"wall", "\"light\" \"200\"", "quake"},
        {"wall", "\"_light\" \"255 200 100 200\"", "halflife-standard"},
        {"wall", "", "halflife-standard"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *brushes = format("%s%s", box_brush(format("%s 0 0 0 1 1", cases[i][0])),
                                     box_brush("AAATRIGGER 0 0 0 1 1"));
        const char *map =
            format("%s{ \"classname\" \"light\" %s }", world_with(brushes), cases[i][1]);
        assert_string_equal(read_map(map)->format->name, cases[i][2]);
    }
}

/* A world of twelve faces that end in `usual`, but for the first, and then an entity of each
 * class. */
static const char *with_odd_face(const char *keys, const char *first, const char *usual,
                                 const char *classes)
{
    const char *text = world_with(
        format("%s%s%s", keys, replaced(box_brush(usual), usual, first), cube_at(128, 0, usual)));
    for (slice rest = text_of(classes), class; (class = text_take_word(&rest)).length;)
        text = format("%s%s", text, entity_of(format("%.*s", (int)class.length, class.bytes), ""));
    return text;
}

#define FIVE " 0 0 0 1 1"
#define VALVE " [ 0 1 0 0 ] [ 0 0 1 0 ] 0 1 1"
#define WAD KEY("wad", "a.wad")

TEST(one_odd_face_or_key_does_not_decide_the_game)
{
    static const char *const cases[][5] = {
        {"", "t" FIVE " 0", "t" FIVE, "", "quake"},
        {"", "t" FIVE " -1", "t" FIVE, "", "quake"},
        {"", "t" VALVE " 0", "t" VALVE, "", "quake-valve"},
        {"", "t" VALVE " 0", "t" VALVE, "multi_manager", "halflife"},
        {"", "a/t" FIVE " 0", "a/t" FIVE, "", "quake2"},
        {"", "t" FIVE " 0 0 0", "t" FIVE, "monster_army", "quake"},
        {WAD, "t" FIVE " 0 1 300", "t" FIVE, "monster_army", "quake"},
        {WAD, "t" VALVE " 0 1 300", "t" VALVE, "multi_manager", "halflife"},
        {WAD, "!sign" FIVE, "t" FIVE, "monster_army monster_dog", "quake"},
        {WAD, "a/b" FIVE, "a/t" FIVE, "monster_soldier monster_tank", "quake2"},
        /* These signs are few in real maps too. */
        {"", "t" FIVE, "t" FIVE " 0", "trigger_secret", "hexen2"},
        {"", "t" FIVE " -1", "t" FIVE, "monster_archer", "hexen2"},
        {"", "a/t" FIVE " 0 1 300", "a/t" FIVE, "monster_army", "quake2"},
        {WAD, "t" FIVE " 0 1 300", "t" FIVE, "", "quake2"},
        {WAD, "t" FIVE, "t" FIVE " 32 8 0", "monster_army", "quake2"},
        {"", "a/t" FIVE " 0 1 300 255 0 0", "a/t" FIVE, "", "daikatana"},
        {WAD, "*water" FIVE, "t" FIVE, "env_sound", "quake"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const *c = cases[i];
        assert_string_equal(read_map(with_odd_face(c[0], c[1], c[2], c[3]))->format->name, c[4]);
        assert_null(message("spaced-name"));
    }
    const char *lamp = entity_of("light", KEY("light", "200"));
    const char *lit =
        format("%s%s%s", with_odd_face(WAD, "t" FIVE, "t" FIVE, "env_sound"), lamp, lamp);
    assert_string_equal(read_map(lit)->format->name, "quake");
}

TEST(a_stray_zero_changes_nothing_that_a_port_shows)
{
    static const char *const headers[] = {"", "// Game: Quake\n// Format: Standard\n"};
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        const char *stray =
            format("%s%s", headers[i], with_odd_face(WAD, "t" FIVE " 0", "t" FIVE, "monster_army"));
        const char *plain = replaced(stray, FIVE " 0", FIVE);
        assert_string_equal(without_notes(convert(stray, "halflife")),
                            without_notes(convert(plain, "halflife")));
        assert_string_equal(convert(stray, "valve"), convert(plain, "valve"));
    }
}

/* Release 0.2.0 took such a map for Hexen II's, and wrote that into its ports' keys. */
TEST(a_saved_port_comes_home_to_the_game_that_its_key_names)
{
    const char *stray = with_odd_face(WAD, "t" FIVE " 0", "t" FIVE, "monster_army");
    const char *port =
        try_convert(stray, "halflife", &(mapconv_options){.from = mapconv_find_format("hexen2")});
    make_file("stray.map", text_of(stray));
    const mapconv_options named = {.original = "stray.map"};
    assert_string_equal(try_convert(as_saved(port), "hexen2", &named), convert(port, "hexen2"));
}

TEST(a_comment_among_the_braces_of_a_brushdef_leaves_them_balanced)
{
    static const char *const edits[][2] = {{"{\nbrushDef", "{\n; c\nbrushDef"},
                                           {"0\n}\n}", "0\n}\n; c\n}"}};
    const mapconv_options sized = {.texture_size = {64, 64}};
    const char *plain = world_with(box_brush("t 0 0 0 1 1 0 0 0"));
    const char *primitives = try_convert(plain, "quake3-bp", &sized);
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        const char *back =
            try_convert(replaced(primitives, edits[i][0], edits[i][1]), "quake2", &sized);
        assert_contains(back, "; c\n");
        assert_string_equal(without_lines(back, ";"), try_convert(primitives, "quake2", &sized));
    }
}

TEST(a_name_that_comes_to_end_its_face_takes_in_nothing_after_it)
{
    static const char *const ends[] = {"1 1// c\n", "1 1; c\n", "1 1/* c */\n", "1 1"};
    const mapconv_options options = {.from = mapconv_find_format("quake3"),
                                     .texture_size = {64, 64}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const char *map = everywhere(world_with(box_brush("t 0 0 0 1 1")), "1 1\n", ends[i]);
        const mapconv_brush *brush =
            read_map(try_convert(map, "quake3-bp", &options))->entities->brushes;
        assert_int_equal(brush->face_count, 6);
        for (size_t k = 0; k < brush->face_count; k++)
            assert_string_equal(brush->faces[k].surface->texture.bytes, "t");
    }
}

TEST(mixed_faces_become_one_form_only_on_request)
{
    const char *mixed = replaced(clean(), "8 -4 30 0.5 2", "[ 0 1 0 0 ] [ 0 0 1 0 ] 0 1 1");
    assert_string_equal(try_convert(mixed, "map", NULL), mixed);
    assert_int_equal(occurrences(convert(mixed, "valve"), "] ["), 6);
    assert_int_equal(occurrences(convert(mixed, "standard"), "] ["), 0);
}

static void check_refusal(const char *text, const char *code, unsigned line, unsigned column,
                          const char *said)
{
    assert_null(try_convert(text, "valve", NULL));
    assert_contains(report.error->text, said);
    assert_string_equal(report.error->code, code);
    assert_int_equal(report.error->place.line, line);
    assert_int_equal(report.error->place.column, column);
}

TEST(errors_say_where_and_what)
{
    check_refusal(replaced(clean(), "-4", "O"), "bad-number", 5, 41, "the Y offset, found 'O'");
    assert_true(report.error->place.has_brush && report.error->place.brush == 0);
    check_refusal(replaced(clean(), "96", "nan"), "bad-number", 5, 15, "a plane point");
    check_refusal(replaced(clean(), "96", "1e99"), "bad-number", 5, 15, "up to 1e38");
    check_refusal(replaced(clean(), "96 0 )", "96 0 0 )"), "syntax", 5, 20, "')'");
    check_refusal(replaced(clean(), "0.5 2", "0.5 2 0 7"), "bad-number", 6, 1, "the value");
    check_refusal(replaced(clean(), "worldspawn\"", "worldspawn"), "syntax", 2, 1, "quote missing");
    check_refusal(replaced(clean(), "brick", "\"brick"), "syntax", 5, 33,
                  "close this texture name");
    check_refusal(replaced(clean(), "brick", "/*brick"), "cut-short", 5, 33, "'*/'");
    check_refusal(replaced(clean(), "{\n(", "{\nbrushDef3 {("), "bad-number", 5, 20, "a plane");
    check_refusal(format("%s}", clean()), "syntax", 13, 1, "begin an entity");
    check_refusal("{\n\"a\" \"b", "cut-short", 2, 5, "end of file");
    check_refusal("{\n\x1b[2J\xff", "syntax", 2, 2, "found '[2J\\xff'");
    check_refusal("Version 7\n{", "unknown-version", 1, 1, "Doom 3");
    check_refusal("iwmap 4\n{", "other-game", 1, 1, "Call of Duty");
    check_refusal("\xff\xfe{", "utf-16", 0, 0, "UTF-16");
    check_refusal(" \n", "empty", 0, 0, "empty");
    check_refusal("// only this\n", "empty", 0, 0, "comments");
    check_refusal("Dear Sir", "unknown-format", 0, 0, "found 'Dear Sir'");
}

static char *repeated(const char *text, size_t times)
{
    char *all = format("%*s", (int)(times * strlen(text)), "");
    for (size_t i = 0; all[i]; i++)
        all[i] = text[i % strlen(text)];
    return all;
}

TEST(limits_are_exact)
{
    const char *face = "( 0 0 0 ) ( 0 9 0 ) ( 0 0 9 ) t 0 0 0 1 1\n";
    const char *most = repeated(face, MAPCONV_MAX_BRUSH_FACES);
    assert_int_equal(
        read_map(world_with(format("{\n%s}", most)))->entities[0].brushes[0].face_count,
        MAPCONV_MAX_BRUSH_FACES);
    check_refusal(world_with(format("{\n%s%s}", most, face)), "too-large", 10004, 1, "10000 faces");
    const char *longest = repeated("\xe9", MAPCONV_MAX_TOKEN_BYTES);
    const char *map = world_with(format("\"%s\" \"%s\"\n", longest, longest));
    assert_true(strcmp(convert(convert(map, "xml"), "map"), map) == 0);
    check_refusal(world_with(format("\"k\" \"%sx\"\n", longest)), "too-large", 3, 5, "limit");
    assert_null(mapconv_read("", (size_t)MAPCONV_MAX_INPUT_BYTES + 1, NULL, &report));
}

TEST(a_name_that_would_grow_past_the_limit_is_not_written)
{
    const char *name = repeated("n", MAPCONV_MAX_TOKEN_BYTES);
    assert_null(
        try_convert(world_with(box_brush(format("%s" FIVE " 32 8 0", name))), "quake", NULL));
    assert_string_equal(report.error->code, "too-large");
}

TEST(a_long_value_of_escaped_quotes_returns_from_an_archive)
{
    const char *value = repeated("\\\"a", MAPCONV_MAX_TOKEN_BYTES / 3);
    const char *map = world_with(format(KEY("k", "%s"), value));
    assert_true(strcmp(convert(convert(map, "xml"), "map"), map) == 0);
}

/* A long list of brushes is handed to the map, where a short one is copied. */
TEST(entities_with_long_and_short_lists_keep_their_own_brushes)
{
    static const size_t counts[] = {1500, 2, 1024, 1023};
    const char *text = "";
    for (size_t e = 0; e < COUNT_OF(counts); e++) {
        const char *brushes = format("{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) stone %zu 0 0 1 1\n}\n", e);
        size_t length = strlen(brushes);
        while (strlen(brushes) < counts[e] * length)
            brushes = format("%s%s", brushes, brushes);
        text = format("%s{\n\"classname\" \"func_group\"\n%.*s}\n", text, (int)(counts[e] * length),
                      brushes);
    }
    const mapconv_map *map = read_map(text);
    for (size_t e = 0; e < COUNT_OF(counts); e++) {
        assert_int_equal(map->entities[e].brush_count, counts[e]);
        for (size_t i = 0; i < counts[e]; i++)
            assert_near(map->entities[e].brushes[i].faces[0].projection.offset[0], (double)e, 0);
    }
}

RUN_TESTS(CASE(a_name_that_comes_to_end_its_face_takes_in_nothing_after_it),
          CASE(a_comment_among_the_braces_of_a_brushdef_leaves_them_balanced),
          CASE(liquids_then_lights_then_tools_tell_quake_from_half_life),
          CASE(entities_with_long_and_short_lists_keep_their_own_brushes),
          CASE(every_way_of_saving_gives_the_same_level),
          CASE(what_other_tools_misread_is_reported_and_written_correctly),
          CASE(a_number_right_after_a_bracket_stays_a_number_of_its_own),
          CASE(an_upgrade_changes_only_faces_and_headers),
          CASE(mapversion_comes_before_the_first_brush),
          CASE(values_are_bytes_and_are_never_unescaped), CASE(names_may_look_like_syntax),
          CASE(flags_stay_with_their_face_and_absent_stays_absent),
          CASE(each_sample_is_known_by_its_content), CASE(faces_overrule_a_stale_header),
          CASE(mixed_faces_become_one_form_only_on_request), CASE(errors_say_where_and_what),
          CASE(limits_are_exact), IN_FOLDER(a_saved_port_comes_home_to_the_game_that_its_key_names),
          CASE(one_odd_face_or_key_does_not_decide_the_game),
          CASE(a_stray_zero_changes_nothing_that_a_port_shows),
          CASE(a_name_that_would_grow_past_the_limit_is_not_written),
          CASE(a_long_value_of_escaped_quotes_returns_from_an_archive))
