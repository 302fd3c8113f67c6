/* A user's own rules. */
#include "base/array.h"
#include "convert/play.h"
#include "convert/rules/glob.h"
#include "textures/files.h"

static mapconv_rules *latest;

/* They last until the next are read. */
static mapconv_options with_rules(const char *text)
{
    mapconv_rules_free(latest);
    mapconv_report_free(&report);
    latest = mapconv_read_rules(text, strlen(text), &report);
    return (mapconv_options){.rules = latest};
}

static const char *by_rules(const char *text, const char *target, const char *rules)
{
    mapconv_options options = with_rules(rules);
    assert_non_null(options.rules);
    return try_convert(text, target, &options);
}

static const char *replacement(const char *glob, const char *name, const char *pattern)
{
    output out = {0};
    if (!glob_matches(glob, text_of(name)))
        return "no match";
    put_replaced(&out, glob, text_of(name), pattern);
    slice text = kept_text(&out);
    return format("%.*s", (int)text.length, text.bytes);
}

TEST(stars_are_greedy)
{
    assert_string_equal(replacement("city*_*", "CITY4_1_b", "*/*"), "4_1/b");
    assert_string_equal(replacement("\\*w?ter*", "*water1", "\\*slime**"), "*slime1");
    assert_string_equal(replacement("*a*a*", "aa", "<*|*|*>"), "<||>");
    assert_string_equal(replacement("a*a", "a", ""), "no match");
    assert_string_equal(replacement("a", "ab", ""), "no match");
    assert_string_equal(replacement("*a", "ab", ""), "no match");
    assert_string_equal(replacement("\\?", "a", ""), "no match");
}

/* NOLINTNEXTLINE(misc-no-recursion): the names are short */
static bool matches_plainly(const char *glob, const char *name)
{
    if (*glob == '*')
        return matches_plainly(glob + 1, name) || (*name && matches_plainly(glob, name + 1));
    return !*glob
               ? !*name
               : *name && (*glob == '?' || *glob == *name) && matches_plainly(glob + 1, name + 1);
}

TEST(globs_match_as_backtracking_would)
{
    seed_random(16);
    for (int i = 0; i < 20000; i++) {
        char glob[8] = "";
        char name[8] = "";
        for (unsigned k = random_below(8); k--;)
            glob[k] = "ab*?"[random_below(4)];
        for (unsigned k = random_below(8); k--;)
            name[k] = "ab"[random_below(2)];
        assert_int_equal(glob_matches(glob, text_of(name)), matches_plainly(glob, name));
    }
}

TEST(a_bad_line_has_its_place)
{
    static const struct {
        const char *text, *part;
        unsigned line, column;
    } cases[] = {
        {"drop a\r\n\r\n replace a b", "found 'replace'", 3, 2},
        {"set light style", "'set GLOB KEY VALUE', found the end", 1, 16},
        {"set a message Two words", "found 'words' after that; quotes hold blanks", 1, 19},
        {"texture a b 0", "a scale above 0", 1, 13},
        {"texture a b 2e6", "up to a million", 1, 13},
        {"\"drop a", "a closing quote", 1, 1},
        {"\xfe\xff", "UTF-16", 0, 0},
        {"texture a b 1 0,5", "found '0,5'", 1, 15},
        {"set a b \"c", "a closing quote", 1, 9},
        {"set a b c\"}", "for the quote", 1, 9},
        {"set a b c\\", "ends in a backslash", 1, 9},
        {"class a \"\"", "empty quotes", 1, 9},
        {"rename a classname b", "needs its classname", 1, 10},
        {"\xff\xfe"
         "d",
         "UTF-16", 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(with_rules(cases[i].text).rules);
        assert_string_equal(report.error->code, "bad-rule");
        assert_contains(report.error->text, cases[i].part);
        assert_int_equal(report.error->place.line, cases[i].line);
        assert_int_equal(report.error->place.column, cases[i].column);
    }
    assert_null(with_rules(format("drop %01001d", 0)).rules);
    assert_null(mapconv_read_rules("drop \"a\0b\"", 10, &report));
    assert_contains(report.error->text, "the zero byte");
    assert_non_null(with_rules(BYTE_ORDER_MARK "// so\n\tdrop a // too\nset a b \"\"").rules);
}

TEST(within_a_game_they_are_edits)
{
    const char *text =
        level_of("light light=200 _tb_group=1\nmonster_dog\nfunc_door [0,0,0:8,8,8]city4\n");
    const char *edited = by_rules(
        text, "quake",
        "class light lamp\nrename LIGHT light energy\nunset * _tb_*\ndrop monster_*\nclass * x\n"
        "set func_* speed 5\ntexture city* town/* 4 2\ndrop nothing\nmodel none a.mdl\n");
    assert_string_equal(lines_of(edited), "lamp energy=200\nx speed=5 [0,0,0:8,8,8]town/4\n");
    assert_int_equal(occurrences(edited, "town/4 0 0 0 0.25 0.5\n"), 6);
    assert_lacks(edited, "mapconv");
    assert_true(report.no_way_back);
    assert_string_equal(
        said("unused-rule"),
        "these rules match nothing in this map: 'nothing' on line 8, 'none' on line 9\n");
    assert_string_equal(by_rules(text, "quake", "set light light 200"), text);
    assert_false(report.no_way_back);
}

TEST(they_act_once_on_a_map)
{
    mapconv_options options = with_rules("texture t = 2");
    mapconv_map *map = read_map(world_with(box_brush("t 1 1 0 1 1")));
    assert_true(mapconv_convert(map, mapconv_find_format("quake-valve"), &options, &report));
    assert_contains(write_map(map, "quake", &options).bytes, " t 2 2 0 0.5 0.5\n");
}

TEST(a_patch_is_renamed_too)
{
    const char *text = project_file("tests/fuzz/seeds/maps/patch.map").bytes;
    assert_contains(by_rules(text, "quake3", "texture * new 2"), "patchDef2\n{\nnew\n");
}

TEST(in_another_game_the_way_back_undoes_them)
{
    static const char *const targets[] = {"quake2", "halflife", "quake3-valve", "hexen2", "wed"};
    const char *keep = sample("keep.map");
    const char *rules = format("%sdrop func_plat\ntexture door wood 0.75\n", sample("keep.rules"));
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const char *port = by_rules(keep, targets[i], rules);
        assert_false(report.no_way_back);
        assert_contains(without_notes(port), "e1u1/brick1_1");
        assert_lacks(without_notes(port), "misc_fireball");
        const char *back = convert(port, "quake");
        assert_string_equal(lines_of(back), lines_of(keep));
        assert_int_equal(occurrences(back, " 0 0 0 1 1\n"), occurrences(keep, " 0 0 0 1 1\n"));
        assert_int_equal(occurrences(back, " brick "), occurrences(keep, " brick "));
    }
}

TEST(they_win_over_the_tables)
{
    mapconv_options options = with_rules(
        "class monster_army npc\nset monster_dog health 5\nclass func_illusionary func_wall\n"
        "texture \\*w* e1u1/pool\ntexture a common/caulk");
    const char *lines = "monster_army origin=0,0,24\nmonster_dog\nfunc_illusionary "
                        "[0,0,0:8,8,8]a\nfunc_group [0,0,0:8,8,8]*water\n";
    assert_string_equal(lines_of(port_of(lines, "quake", "quake3", options)),
                        "npc origin=0,0,24\nmonster_dog health=5\nfunc_wall "
                        "[0,0,0:8,8,8]common/caulk\nfunc_group [0,0,0:8,8,8]liquids/pool\n");
    assert_contains(port_of(lines, "quake", "quake2", options), " e1u1/pool 0 0 0 1 1 32 8 0\n");
}

TEST(a_port_keeps_what_they_did)
{
    const char *port = by_rules(sample("keep.map"), "quake2", sample("keep.rules"));
    assert_string_equal(without_notes(convert(convert(port, "quake2-valve"), "quake2")),
                        without_notes(port));
}

TEST(a_class_can_be_a_model)
{
    const char *text = level_of("monster_dog origin=1,2,3 angle=90\n");
    const char *rules = "model monster_* dog%.mdl patrol\nset monster_dog skill1 80";
    assert_string_equal(lines_of(by_rules(text, "quake", rules)),
                        "monster_dog origin=1,2,3 angle=90 skill1=80\n");
    const char *wed = by_rules(text, "wed", rules);
    assert_contains(wed,
                    "\t1 2 3\n\t90 0 0\n\t1 1 1\n\tdog%.mdl\n\tmonster_dog\n\tpatrol\n\t80 0 ");
    assert_string_equal(convert(wed, "quake"), text);
}

TEST(a_new_picture_travels_and_a_stock_one_is_not_hidden)
{
    make_file("art/fine.png", image_file("png", 40, 32, 255, 255));
    mapconv_options options = with_rules("texture a fine 2\ntexture b stock");
    const char *text = level_of("worldspawn [0,0,0:8,8,8]a [8,0,0:16,8,8]b\n");
    options.texture_paths = (const char *[]){"art", NULL};
    assert_true(mapconv_save(load_map("in.map", text), "out.map",
                             mapconv_find_format("halflife-standard"), &options, &report));
    const char *port = content_of("out.map").bytes;
    assert_contains(port, " fine 0 0 0 0.41666666667 0.5\n");
    assert_true(text_contains_like(content_of("out.wad"), "fine"));
    assert_false(text_contains_like(content_of("out.wad"), "stock"));
    assert_string_equal(convert(port, "quake"), text);
}

static const char *saved_port(const mapconv_options *options)
{
    assert_true(mapconv_save(load_map("keep.map", sample("keep.map")), "port.map",
                             mapconv_find_format("quake2"), options, &report));
    return as_saved(content_of("port.map").bytes);
}

static const char *brought_home(const char *saved, const mapconv_options *options)
{
    return write_map(load_map("saved.map", saved), "quake", options).bytes;
}

TEST(after_an_editors_save_the_key_has_them)
{
    mapconv_options options = with_rules(sample("keep.rules"));
    const char *saved = saved_port(&options);
    assert_string_equal(brought_home(saved, NULL), sample("keep.map"));
    assert_string_equal(brought_home(saved, &options), sample("keep.map"));
    assert_null(brought_home(replaced(saved, " data H4sI", " data H4"), NULL));
    assert_contains(report.error->text, "give the same --rules");
    assert_string_equal(brought_home(replaced(saved, " data H4sI", " data H4"), &options),
                        sample("keep.map"));
}

TEST(many_rules_continue_in_further_keys)
{
    const char *rules = "";
    seed_random(1);
    for (int i = 0; i < 200; i++)
        rules = format("%sset monster_* key%u %u\n", rules, random_below(4), random_below(1 << 30));
    mapconv_options options = with_rules(rules);
    for (int whole = 0; whole < 2; whole++) {
        options.integer_planes = whole;
        const char *saved = saved_port(&options);
        assert_contains(saved, "\"_mapconv_3\"");
        for (const char *line = saved; (line = strstr(line, "\"_mapconv")); line++)
            assert_in_range(strcspn(line, "\n"), 0, whole ? 140 : 520);
        assert_string_equal(lines_of(brought_home(saved, NULL)), lines_of(sample("keep.map")));
    }
    with_rules("?");
}

TEST(they_reach_what_does_part_of_the_job)
{
    mapconv_options options =
        with_rules("set trigger_changelevel map base2\nset trigger_* targetname x");
    assert_contains(lines_of(port_of("trigger_changelevel map=e1m2 [0,0,0:64,64,32]\n", "quake",
                                     "quake2", options)),
                    "targetname=change-level1 map=base2\n");
    with_rules("?");
}

TEST(no_rule_changes_the_class_of_the_world)
{
    const char *level = level_of("light origin=1,2,3");
    assert_string_equal(lines_of(by_rules(level, "quake", "set * classname lamp")),
                        "lamp origin=1,2,3\n");
    assert_int_equal(
        read_map(convert(by_rules(level, "wed", "set * classname lamp"), "quake"))->entity_count,
        2);
}

RUN_TESTS(IN_FOLDER(stars_are_greedy), IN_FOLDER(globs_match_as_backtracking_would),
          IN_FOLDER(a_bad_line_has_its_place), IN_FOLDER(within_a_game_they_are_edits),
          IN_FOLDER(they_act_once_on_a_map), IN_FOLDER(a_patch_is_renamed_too),
          IN_FOLDER(in_another_game_the_way_back_undoes_them), IN_FOLDER(they_win_over_the_tables),
          IN_FOLDER(a_port_keeps_what_they_did), IN_FOLDER(a_class_can_be_a_model),
          IN_FOLDER(a_new_picture_travels_and_a_stock_one_is_not_hidden),
          IN_FOLDER(after_an_editors_save_the_key_has_them),
          IN_FOLDER(many_rules_continue_in_further_keys),
          IN_FOLDER(they_reach_what_does_part_of_the_job),
          IN_FOLDER(no_rule_changes_the_class_of_the_world))
