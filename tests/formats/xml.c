/* The archive. Its schema is checked in tests/transcripts/archive.txt. */
#include "base/array.h"
#include "support.h"

#include <string.h>

static const char *archive(void)
{
    return convert(world_with(box_brush("t 0 0 0 1.000000 1")), "xml");
}

TEST(every_sample_returns_and_has_next_to_no_layout)
{
    for (size_t i = 0; sample_names[i]; i++) {
        const char *text = sample(sample_names[i]);
        const char *xml = convert(text, "xml");
        assert_true(occurrences(xml, "<layout") <= (strstr(text, "Version") ? 2U : 1U));
        assert_string_equal(convert(xml, read_map(text)->format->name), text);
        assert_int_equal(report.message_count, 0);
        assert_string_equal(convert(xml, "xml"), xml);
    }
}

/* Version 0.1.0 wrote the stored archives. Never change them: every release must restore them. */
TEST(archives_of_version_1_still_open)
{
    static const char *const names[] = {"odd.map", "quake3.map", "records.$$m"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        mapconv_text original = project_file(format("tests/stored/%s", names[i]));
        mapconv_map *map = read_map(project_file(format("tests/stored/%s.xml", names[i])).bytes);
        assert_null(message("edited-archive"));
        assert_int_equal(map->source.length, original.length);
        assert_memory_equal(map->source.bytes, original.bytes, original.length);
    }
}

TEST(a_format_that_was_asked_for_is_not_forgotten)
{
    const mapconv_options quake3 = {.from = mapconv_find_format("quake3")};
    const char *xml = try_convert(world_with(box_brush("t 0 0 0 1 1")), "xml", &quake3);
    assert_string_equal(read_map(convert(xml, "valve"))->format->name, "quake3-valve");
}

TEST(the_checksum_is_gzips)
{
    assert_contains(convert("{}", "xml"), "format=\"quake\" size=\"2\" crc32=\"a3a6bf43\"");
}

TEST(bytes_have_one_escape_and_utf8_stays_readable)
{
    const char *map =
        world_with("\"k\" \"caf\xc3\xa9 \xe9\x02 5% <&> \xef\xbf\xbf\xed\xa0\x80\t\"\n");
    const char *xml = convert(map, "xml");
    assert_contains(xml, "value=\"caf\xc3\xa9 %e9%02 5%25 &lt;&amp;&gt; %ef%bf%bf%ed%a0%80%09\"");
    assert_string_equal(convert(xml, "map"), map);
}

TEST(a_repeated_layout_is_stored_once)
{
    const char *xml = convert(world_with(box_brush("t\t0 0 0 1 1 ")), "xml");
    assert_int_equal(occurrences(xml, "layout=\"2\""), 5);
    assert_contains(xml,
                    "<layout id=\"2\" text=\" |( _ _ _ ) ( _ _ _ ) ( _ _ _ ) _%09_ _ _ _ _\"/>");
    assert_contains(convert("{\r\n}\r\n", "xml"), "newline=\"crlf\">\n <entity/>\n");
}

TEST(edits_take_effect_and_are_pointed_out)
{
    static const char *const edits[][3] = {
        {"texture=\"t\"", "texture=\"old brick\"", ") \"old brick\" 0 0 0 1.000000 1\n"},
        {"offset=\"0 0\"", "offset=\" 8  -4\"", ") t 8 -4 0 1.000000 1\n"},
        {"texture=\"t\"", "texture=\"t\" value=\"3\" contents=\"1\" surface=\"2\"", " 1 1 2 3\n"},
        {"<brush>", "<!-- x --><property key=\"a\" value=\"&#38;\"/><brush>", "\"a\" \"&\"\n{"},
        {"<entity>", "<comment text=\"// hi\"/><entity>", "// hi\n{\n"},
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_contains(convert(replaced(archive(), edits[i][0], edits[i][1]), "map"), edits[i][2]);
        assert_non_null(message("edited-archive"));
    }
}

TEST(an_added_comment_does_not_swallow_its_line)
{
    const char *xml = convert("{ \"a\" \"b\" }", "xml");
    const char *map =
        convert(replaced(xml, "<property", "<comment text=\"; c\"/><property"), "map");
    assert_string_equal(map, "{\n; c\n \"a\" \"b\" }");
}

TEST(counts_follow_what_is_deleted)
{
    const char *xml = convert(sample("room.$$m"), "xml");
    const char *wed =
        convert(without_lines(without_lines(xml, "<edge"), "<face corners=\"6 7"), "wed");
    assert_contains(wed, "path_000\n\t3\n\t9\n");
    assert_contains(wed, "vertices 12\n\t\tfaces 7\n");
}

TEST(faults_are_named_with_their_line)
{
    const struct {
        const char *old, *with, *code, *said;
        unsigned line;
    } cases[] = {
        {"<map", "<!DOCTYPE map SYSTEM \"map.dtd\">\n<map", "bad-archive", "DOCTYPE", 2},
        {"<map", "<!DOCTYPE map [<!ENTITY a \"b\">]>\n<map", "bad-archive", "DOCTYPE", 2},
        {"<map version", "<svg version", "bad-archive", "no mapconv archive", 2},
        {"version=\"1\" f", "version=\"2\" f", "newer-version", "version 2", 2},
        {"\"quake\"", "\"xml\"", "bad-archive", "holds a level", 2},
        {"crc32=\"", "crc32=\"x", "bad-archive", "hexadecimal", 2},
        {"size=\"", "size=\"x", "bad-archive", "a number", 2},
        {"size=", "newline=\"mac\" size=", "bad-archive", "crlf", 2},
        {"<entity>", "<entity>words", "bad-archive", "'words'", 4},
        {"<entity>", "<entity layout=\"7\">", "bad-archive", "earlier <layout>", 3},
        {"<entity>", "<layout id=\"1\"/><entity>", "bad-archive", "attribute text", 3},
        {"<brush>", "<face/><brush>", "bad-archive", "<face> cannot stand", 5},
        {"<brush>", "<end/><brush>", "bad-archive", "<brush> cannot stand", 5},
        {"<brush>", "<comment text=\"x\"/><brush>", "bad-archive", "one comment", 5},
        {"\"worldspawn\"", "\"a&quot; &quot;b\"", "bad-archive", "bare quote", 4},
        {"\"worldspawn\"", "\"&outside;\"", "bad-xml", "outside", 4},
        {"texture=\"t\"", "texture=\"a%0ab\"", "bad-archive", "line end", 6},
        {"texture=\"t\"", "textur=\"t\"", "bad-archive", "no attribute textur", 6},
        {" rotation=\"0\"", "", "bad-archive", "attribute rotation", 6},
        {" texture=\"t\"", "", "bad-archive", "attribute texture", 6},
        {"offset=\"0 0\"", "offset=\"0\"", "bad-archive", "2 words", 6},
        {"offset=\"0 0\"", "offset=\"0 }\"", "bad-archive", "a number", 6},
        {" offset=\"0 0\"", "", "bad-number", "the X scale", 5},
        {"</map>", "", "bad-xml", "cut short", 15},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(try_convert(replaced(archive(), cases[i].old, cases[i].with), "map", NULL));
        assert_contains(report.error->text, cases[i].said);
        assert_string_equal(report.error->code, cases[i].code);
        assert_int_equal(report.error->place.line, cases[i].line);
    }
}

TEST(what_could_not_be_restored_is_not_archived)
{
    assert_null(try_convert(format("{%*s}", 8 << 20, ""), "xml", NULL));
    assert_non_null(message("too-large"));
}

TEST(a_tag_past_the_usual_limit_of_libxml2_is_read_back)
{
    const size_t length = 2 << 20;
    char *quotes = memset(format("%*s", (int)length, ""), '"', length);
    const char *map = format("{\n}\n//%s\n", quotes);
    assert_true(strcmp(convert(convert(map, "xml"), "map"), map) == 0);
}

TEST(a_tag_that_is_longer_than_any_that_is_written_is_refused)
{
    assert_null(try_convert(format("<map a=\"%*s\"/>", 48 << 20, ""), "map", NULL));
    assert_contains(message("too-large")->text, "a tag");
}

TEST(a_converted_map_is_archived_as_it_would_be_written)
{
    const char *valve = convert(sample("room.map"), "valve");
    mapconv_map *map = read_map(sample("room.map"));
    assert_true(mapconv_convert(map, mapconv_target(map, "valve"), NULL, &report));
    assert_string_equal(convert(write_map(map, "xml", NULL).bytes, "map"), valve);
}

RUN_TESTS(CASE(every_sample_returns_and_has_next_to_no_layout),
          CASE(archives_of_version_1_still_open),
          CASE(a_format_that_was_asked_for_is_not_forgotten), CASE(the_checksum_is_gzips),
          CASE(bytes_have_one_escape_and_utf8_stays_readable),
          CASE(a_repeated_layout_is_stored_once), CASE(edits_take_effect_and_are_pointed_out),
          CASE(an_added_comment_does_not_swallow_its_line), CASE(counts_follow_what_is_deleted),
          CASE(faults_are_named_with_their_line), CASE(what_could_not_be_restored_is_not_archived),
          CASE(a_tag_past_the_usual_limit_of_libxml2_is_read_back),
          CASE(a_tag_that_is_longer_than_any_that_is_written_is_refused),
          CASE(a_converted_map_is_archived_as_it_would_be_written))
