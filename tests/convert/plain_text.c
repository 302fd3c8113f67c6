/* Text that one game's tools read, and the target's refuse or misread; and texture planes. */
#include "base/array.h"
#include "support.h"

#define PLAIN "t 0 0 0 1 1"

TEST(only_slashes_make_a_comment_everywhere)
{
    const char *box = box_brush(PLAIN " 0 0 0");
    const char *quake =
        ported(format("# one\n%s", world_with(format("; two\n/* three\nfour */\n%s", box))),
               "quake2", "quake");
    assert_string_equal(
        quake, format("// one\n%s",
                      world_with(format("// two\n// three\n// four\n%s", box_brush(PLAIN)))));
}

TEST(qbsp3_stops_at_a_comment_where_flags_could_be)
{
    const char *quake = replaced(world_with(box_brush(PLAIN)), "1 1\n", "1 1 // west\n");
    assert_contains(ported(quake, "quake", "quake2"),
                    "{\n// west\n( 0 0 0 ) ( 0 96 0 ) ( 0 0 32 ) " PLAIN "\n");
    assert_contains(ported(quake, "quake", "halflife-standard"), "1 1 // west\n");
}

TEST(keys_come_before_brushes)
{
    const char *key = "\"message\" \"late\"\n";
    const char *box = box_brush(PLAIN);
    assert_contains(without_notes(convert(world_with(format("%s%s", box, key)), "quake2")),
                    format("%s%s", key, box));
}

TEST(numbers_have_no_exponent)
{
    const char *quake = convert(world_with(box_brush("t 3.7e-14 0 9e+01 1 1 0 0 0")), "quake");
    assert_int_equal(occurrences(quake, ") t 0.000000000000037 0 90 1 1\n"), 6);
}

TEST(the_editors_own_file_of_classes_is_the_targets)
{
    const char *quake = world_with("\"_tb_def\" \"builtin:Quake.fgd\"\n");
    assert_contains(ported(quake, "quake", "quake2"), "\"builtin:Quake2.fgd\"");
    assert_contains(ported(replaced(quake, "builtin", "external"), "quake", "quake2"),
                    "\"external:Quake.fgd\"");
}

/* Its normal is nearer to X than to Z, by less than q3map2's margin. */
static char *near_45_degrees(const char *tail)
{
    return world_with(replaced(box_brush(tail), "( 64 96 32 ) ( 64 0 32 ) ( 0 96 32 )",
                               "( 20000 96 -19961 ) ( 20000 0 -19961 ) ( 0 96 40 )"));
}

TEST(quake3_picks_a_texture_plane_with_a_margin)
{
    const char *top = "( 0 96 40 ) t ";
    assert_contains(convert(near_45_degrees(PLAIN), "valve"),
                    format("%s[ 0 1 0 0 ] [ 0 0 -1 0 ]", top));
    assert_contains(ported(near_45_degrees(PLAIN " 0 0 0"), "quake3", "quake3-valve"),
                    format("%s[ 1 0 0 0 ] [ 0 -1 0 0 ]", top));
    const char *quake3 = ported(near_45_degrees(PLAIN), "quake", "quake3");
    assert_lacks(quake3, format("%s0 0 0 1 1", top));
    assert_false(report.unseen);
}

static const char *game_of(const char *text)
{
    return read_map(text)->format->name;
}

TEST(zeros_and_classes_tell_the_game)
{
    const char *zeros = box_brush("*water1 0 0 0 1 1 0 0 0");
    assert_string_equal(game_of(world_with(format("\"wad\" \"a.wad\"\n%s", zeros))), "quake");
    assert_string_equal(game_of(world_with(zeros)), "quake2");
    assert_string_equal(game_of(world_with(box_brush("system/clip 0 0 0 1 1 0 0 0"))), "quake3");
    static const char *const rows[][3] = {{PLAIN, "monster_scientist", "halflife-standard"},
                                          {PLAIN, "monster_ogre", "quake"},
                                          {PLAIN " 0 0 0", "misc_teleporter_dest", "quake2"},
                                          {PLAIN " 0 0 0", "target_position", "quake3"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(
            game_of(format("%s%s", world_with(box_brush(rows[i][0])), entity_of(rows[i][1], ""))),
            rows[i][2]);
}

RUN_TESTS(CASE(only_slashes_make_a_comment_everywhere),
          CASE(qbsp3_stops_at_a_comment_where_flags_could_be), CASE(keys_come_before_brushes),
          CASE(numbers_have_no_exponent), CASE(the_editors_own_file_of_classes_is_the_targets),
          CASE(quake3_picks_a_texture_plane_with_a_margin), CASE(zeros_and_classes_tell_the_game))
