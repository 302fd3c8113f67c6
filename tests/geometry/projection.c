/* Texture axes, against values that are worked out here from the compilers' formulas. */
#include "geometry/projection.h"
#include "geometry/downgrade.h"
#include "support.h"

static const mapconv_face *first_face(const char *text)
{
    return &read_map(text)->entities[0].brushes[0].faces[0];
}

static mapconv_texel texel(const mapconv_face *face, vec3 point)
{
    mapconv_mapping mapping = mapconv_face_mapping(face);
    return mapconv_texel_at(&mapping, point);
}

/* At (10, 20, 40), with offsets 8 and -4, a rotation of 30 degrees and scales 0.5 and -2:
 *     u = (cos a + sin b) / 0.5 + 8      v = (sin a - cos b) / -2 - 4 */
static const mapconv_texel on_yz = {82.64101615137755, 8.320508075688775};
static const mapconv_texel on_xz = {65.32050807568877, 10.820508075688775};
static const mapconv_texel on_xy = {45.32050807568877, 2.160254037844387};
static const char odd_face[] = "t 8 -4 30 0.5 -2";

static void check_texel(const mapconv_face *face, mapconv_texel expected)
{
    mapconv_texel actual = texel(face, (vec3){10, 20, 40});
    assert_near(actual.s, expected.s, 1e-9);
    assert_near(actual.t, expected.t, 1e-9);
}

TEST(all_six_base_planes_in_every_form)
{
    const mapconv_texel expected[] = {on_yz, on_yz, on_xz, on_xz, on_xy, on_xy};
    const char *standard = world_with(box_brush(odd_face));
    const char *const forms[] = {standard, convert(standard, "valve"), convert(standard, "wed")};
    for (size_t form = 0; form < COUNT_OF(forms); form++)
        for (size_t i = 0; i < 6; i++)
            check_texel(first_face(forms[form]) + i, expected[i]);
}

static char *face_with_normal(int x, int y, int z)
{
    vec3 normal = {x, y, z};
    vec3 a = vec3_cross(normal, (vec3){1, 2, 4});
    vec3 b = vec3_cross(normal, a);
    return world_with(format("{\n( %g %g %g ) ( 0 0 0 ) ( %g %g %g ) %s\n}\n", a.x, a.y, a.z, b.x,
                             b.y, b.z, odd_face));
}

TEST(every_tie_goes_to_z_then_x)
{
    for (int x = -1; x <= 1; x++) {
        for (int y = -1; y <= 1; y++) {
            for (int z = -1; z <= 1; z++) {
                if (abs(x) + abs(y) + abs(z) < 2)
                    continue;
                const char *map = face_with_normal(x, y, z);
                check_texel(first_face(map), z ? on_xy : on_yz);
                check_texel(first_face(convert(map, "valve")), z ? on_xy : on_yz);
                assert_string_equal(convert(convert(map, "valve"), "standard"), map);
            }
        }
    }
}

TEST(an_upgrade_keeps_the_mappers_numbers_as_spelt)
{
    const char *map = world_with(box_brush("t\t+8.0  -4 90 0.500000 -2"));
    const char *up = convert(map, "valve");
    assert_contains(up, "( 0 0 32 ) t\t[ 0 0 1 +8.0 ]  [ 0 1 0 -4 ] 90 0.500000 -2\n");
    assert_string_equal(convert(up, "standard"), map);
}

/* The writer remembers the text of axes that faces share, and these are more than it has room for.
 */
TEST(each_face_gets_the_text_of_its_own_axes)
{
    char *brushes = format("%s", "");
    for (int degrees = 0; degrees < 400; degrees++)
        brushes = format("%s%s", brushes, box_brush(format("t 0 0 %d 1 1", degrees % 200)));
    const mapconv_entity *world = read_map(convert(world_with(brushes), "valve"))->entities;
    for (size_t i = 0; i < world->brush_count; i++) {
        double radians = (double)(i % 200) * M_PI / 180;
        assert_near(world->brushes[i].faces[1].projection.axes[0].z, sin(radians), 1e-12);
        assert_near(world->brushes[i].faces[5].projection.axes[1].y, -cos(radians), 1e-12);
    }
}

TEST(a_scale_of_zero_becomes_one)
{
    const char *up = convert(world_with(box_brush("t 0 0 0 0 2")), "valve");
    assert_contains(up, "] 0 1 2\n");
    assert_contains(
        convert(world_with(box_brush("t [ 1 1 0 0 ] [ 0 1 1 0 ] 0 0 2")), "quake2-valve"),
        "t [ 1 1 0 0 ] [ 0 1 1 0 ] 0 1 2\n");
}

static const char *downgraded_top(const char *axes)
{
    const char *flat = "t [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1";
    const char *map = replaced(convert(world_with(box_brush("t 0 0 0 1 1")), "valve"),
                               format("( 0 96 32 ) %s", flat), format("( 0 96 32 ) t %s", axes));
    return convert(map, "standard");
}

TEST(a_downgrade_has_the_plainest_numbers)
{
    static const char *const cases[][2] = {
        {"[ -1 0 0 3 ] [ 0 1 0 5 ] 0 1 1", "3 5 180 1 1"},
        {"[ -1 0 0 3 ] [ 0 -1 0 5 ] 0 1 1", "3 5 0 -1 1"},
        {"[ 4 0 0 3 ] [ 0 -4 0 5 ] 77 2 2", "3 5 0 0.5 0.5"},
        {"[ 0 -1 0 3 ] [ -1 0 0 5 ] -90 1 1", "3 5 -90 1 1"},
        {"[ 0.707107 0.707107 0 3 ] [ 0.707107 -0.707107 0 5 ] 0 1 1", "3 5 45 1 1"},
        {"[ 1 0 0.5 3 ] [ 0 -1 4.37e-08 5 ] 0 1 1", "19 5 0 1 1"}, /* the face is at Z = 32 */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *down = downgraded_top(cases[i][0]);
        assert_contains(down, format("( 0 96 32 ) t %s\n", cases[i][1]));
        assert_lacks(down, "//mapconv");
        assert_int_equal(report.message_count, 0);
    }
}

TEST(a_sheared_face_gets_the_best_fit_and_is_reported)
{
    const char *axes = "[ 1 0.25 0 0 ] [ 0 -1 0 0 ] 0 1 1";
    const char *down = downgraded_top(axes);
    assert_int_equal(message("shear")->count, 1);
    assert_int_equal(message("shear")->place.line, 10);
    double reported = message("shear")->worst;
    const mapconv_face *top = first_face(down) + 5;
    double worst = 0;
    for (int corner = 0; corner < 4; corner++) {
        vec3 p = {corner & 1 ? 64 : 0, corner & 2 ? 96 : 0, 32};
        worst = greater(worst, fabs(texel(top, p).s - (p.x + 0.25 * p.y)));
        worst = greater(worst, fabs(texel(top, p).t + p.y));
    }
    assert_near(reported, worst, 1e-5);
    /* Keeping V would be 0.25 * 96 / 2 = 12 off, and keeping U nearly 8. */
    assert_true(worst > 4 && worst < 5.5);
    assert_contains(convert(down, "valve"), axes);
}

TEST(collapsed_axes_give_finite_numbers)
{
    const char *down = downgraded_top("[ 0 0 1 3 ] [ 0 0 0 5 ] 0 1 1");
    assert_near(texel(first_face(down) + 5, (vec3){64, 96, 32}).s, 35, TEXEL_TOLERANCE);
    assert_near(texel(first_face(down) + 5, (vec3){64, 96, 32}).t, 5, TEXEL_TOLERANCE);
    assert_contains(convert(down, "valve"), "[ 0 0 1 3 ] [ 0 0 0 5 ] 0 1 1");
}

TEST(the_exact_downgrade_agrees_with_the_fit)
{
    const vec3 square[] = {{0, 0, 0}, {0, 512, 256}, {512, 512, 256}, {512, 0, 0}};
    seed_random(4);
    for (int i = 0; i < 500; i++) {
        mapconv_face face = {.points = {square[0], square[1], square[2]}};
        face.projection = (mapconv_projection){
            .rotation = random_below(720) / 2.0,
            .offset = {random_below(64), random_below(64)},
            .scale = {(1 + random_below(16)) / 4.0, (1 + random_below(16)) / (i % 2 ? 4.0 : -4.0)}};
        mapconv_mapping mapping = mapconv_face_mapping(&face);
        owned_projection vectors = vectors_of(&mapping);
        face.projection = vectors.projection;
        face.projection.axes = vectors.axes;
        mapconv_projection quick;
        mapconv_projection fitted;
        assert_true(downgrade_exactly(&face, &quick));
        assert_near(downgrade_best_fit(&face, (polygon){square, 4}, &fitted), 0, 1e-6);
        assert_true(quick.rotation == fitted.rotation && quick.scale[0] == fitted.scale[0] &&
                    quick.scale[1] == fitted.scale[1] && quick.offset[1] == fitted.offset[1]);
    }
}

TEST(quark_marks_become_exact_axes_and_return)
{
    const char *map = world_with("{\n( 8 0 0 ) ( 264 0 0 ) ( 72 128 0 ) t 1 2 3 4 5 //TX2\n"
                                 "( 8 0 9 ) ( 72 128 9 ) ( 264 0 9 ) t 1 2 3 4 5 //TX1 hello\n}\n");
    const char *up = convert(map, "valve");
    assert_lacks(up, "//TX");
    assert_contains(up, "// hello\n");
    for (int i = 0; i < 2; i++) {
        const mapconv_face *face = first_face(up) + i;
        assert_near(texel(face, (vec3){264, 0, 0}).s, 128, 1e-8);
        assert_near(texel(face, (vec3){72, 128, 0}).s, 0, 1e-8);
        assert_near(texel(face, (vec3){72, 128, 0}).t, -128, 1e-8);
    }
    assert_contains(convert(up, "standard"), "t 1 2 3 4 5 //TX2\n");
    assert_contains(convert(map, "quake2"), "t 1 2 3 4 5 //TX1 hello\n");
}

TEST(brush_primitives_count_in_repeats)
{
    const mapconv_options sized = {.texture_size = {128, 32}};
    const char *map = world_with(box_brush("t 64 8 0 1 1"));
    assert_null(try_convert(map, "quake3-bp", NULL));
    assert_non_null(message("texture-size"));
    const char *primitives = try_convert(map, "quake3-bp", &sized);
    assert_contains(primitives, "{\nbrushDef\n{\n");
    assert_contains(primitives, "( 64 0 32 ) ( ( 0.0078125 0 0.5 ) ( 0 0.03125 0.25 ) ) t 0 0 0\n");
    assert_string_equal(without_lines(try_convert(primitives, "quake", &sized), "//mapconv"), map);
}

RUN_TESTS(CASE(all_six_base_planes_in_every_form), CASE(every_tie_goes_to_z_then_x),
          CASE(an_upgrade_keeps_the_mappers_numbers_as_spelt),
          CASE(each_face_gets_the_text_of_its_own_axes), CASE(a_scale_of_zero_becomes_one),
          CASE(a_downgrade_has_the_plainest_numbers),
          CASE(a_sheared_face_gets_the_best_fit_and_is_reported),
          CASE(collapsed_axes_give_finite_numbers), CASE(the_exact_downgrade_agrees_with_the_fit),
          CASE(quark_marks_become_exact_axes_and_return), CASE(brush_primitives_count_in_repeats))
