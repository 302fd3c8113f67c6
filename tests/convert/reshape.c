/* --resize and --integer-planes. */
#include "base/array.h"
#include "convert/play.h"
#include "geometry/whole.h"
#include "model/entity.h"

#include <math.h>

static const char *resized(const char *text, const char *target, double factor)
{
    const char *result =
        try_convert(text, target, &(mapconv_options){.resize = factor, .texture_size = {64, 64}});
    assert_non_null(result);
    return result;
}

static double texel(const mapconv_face *face, int axis, mapconv_vec3 point)
{
    mapconv_mapping m = mapconv_face_mapping(face);
    return vec3_dot(m.axis[axis], point) + m.offset[axis];
}

TEST(every_point_keeps_its_texel)
{
    static const char *const forms[] = {"quake3", "quake3-valve", "quake3-bp"};
    const char *level = world_with(box_brush("common/a 8 -4 30 0.5 2 0 0 0"));
    for (size_t f = 0; f < COUNT_OF(forms); f++) {
        const char *text = resized(level, forms[f], 1);
        const mapconv_brush *before = read_map(text)->entities->brushes;
        mapconv_map *after = read_map(resized(text, forms[f], 2.5));
        assert_near(map_volume(after), 160 * 240 * 80, 1e-6);
        for (size_t i = 0; i < before->face_count * 3 * 2; i++) {
            const mapconv_face *face = &before->faces[i / 6];
            mapconv_vec3 point = face->points[i % 3];
            assert_near(
                texel(&after->entities->brushes->faces[i / 6], i % 2, vec3_scale(point, 2.5)),
                texel(face, i % 2, point), 1e-9);
        }
    }
}

TEST(origins_and_the_reach_of_lights_are_multiplied)
{
    const char *level = level_of("light origin=1,2,3\n"
                                 "light origin=0,0,0 light=200 wait=2\n"
                                 "light origin=0,0,0 light=200 _falloff=90\n"
                                 "func_door lip=8 [0,0,0:10,10,10]");
    assert_string_equal(lines_of(resized(level, "quake", 1.1)),
                        "light origin=1.1,2.2,3.3 light=330\n"
                        "light origin=0,0,0 light=220 wait=2\n"
                        "light origin=0,0,0 light=200 _falloff=99\n"
                        "func_door lip=8 [0,0,0:11,11,11]\n");
}

TEST(a_resized_port_comes_home_at_its_new_size)
{
    const char *level = sample("keep.map");
    const char *port = resized(level, "wed", 2);
    assert_string_equal(lines_of(convert(port, "map")), lines_of(resized(level, "map", 2)));
    assert_near(map_volume(read_map(port)), 8 * map_volume(read_map(convert(level, "wed"))), 1e-3);
}

TEST(a_map_that_is_written_twice_is_resized_once)
{
    const mapconv_options options = {.resize = 2};
    mapconv_map *map = read_map(world_with(box_brush("t 0 0 0 1 1")));
    const char *first = write_map(map, "quake", &options).bytes;
    assert_string_equal(write_map(map, "quake", &options).bytes, first);
    assert_near(map_volume(read_map(write_map(map, "valve", &options).bytes)), 8 * 64 * 96 * 32, 0);
}

TEST(a_factor_must_be_above_0)
{
    const double factors[] = {-1, NAN, INFINITY, 1e-9};
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        assert_null(
            try_convert(sample("keep.map"), "valve", &(mapconv_options){.resize = factors[i]}));
        assert_string_equal(report.error->code, "bad-call");
    }
}

static vec3 random_point(double reach)
{
    return (vec3){random_between(-reach, reach), random_between(-reach, reach),
                  random_between(-reach, reach)};
}

/* Every third plane is along an axis, which is the hard case. */
TEST(whole_points_keep_any_face_in_place)
{
    seed_random(19);
    for (int i = 0; i < 300; i++) {
        vec3 centre = random_point(4096);
        vec3 face[3];
        vec3 points[3];
        for (int k = 0; k < 3; k++) {
            vec3 corner = vec3_add(centre, random_point(i % 2 ? 512 : 8));
            points[k] = face[k] = i % 3 ? corner : vec3_with(corner, AXIS_X, centre.x);
        }
        make_points_whole(points, (polygon){face, 3});
        plane before = {0};
        plane after = {0};
        assert_true(plane_through(face, &before) && plane_through(points, &after));
        assert_true(vec3_dot(before.normal, after.normal) > 0.999);
        for (int k = 0; k < 3; k++) {
            assert_true(vec3_is_whole(points[k]) && vec3_max_abs(points[k]) <= 1e6);
            assert_near(plane_height(&after, face[k]), 0, 0.01);
        }
    }
}

TEST(whole_numbers_stay_and_standard_ones_are_rounded)
{
    const mapconv_options options = {.integer_planes = true};
    const char *whole = world_with(box_brush("t 8 -4 30 0.5 2"));
    assert_string_equal(try_convert(whole, "quake", &options), whole);
    assert_string_equal(try_convert(replaced(whole, "96", "96.0"), "quake", &options), whole);
    assert_string_equal(try_convert(replaced(whole, "8 -4", "8.25 -4"), "quake", &options), whole);
    assert_contains(message("integer-textures")->text, "0.25");
    assert_contains(try_convert(replaced(whole, "8 -4", "8.25 -4"), "valve", &options), " 8.25 ]");
}

TEST(a_format_without_plane_points_says_so)
{
    assert_non_null(
        try_convert(sample("keep.map"), "wed", &(mapconv_options){.integer_planes = true}));
    assert_non_null(message("no-integer-planes"));
}

/* The origins that the target's own tools see, without the heights of what stands. */
static const char *origins_of(const char *text, const char *target, double factor)
{
    const mapconv_options options = {.from = mapconv_find_format(target)};
    const mapconv_map *map = read_map_with(without_notes(text), &options);
    const char *origins = "";
    for (size_t i = 0; i < map->entity_count; i++) {
        vec3 at = vec3_scale(entity_vector(&map->entities[i], "origin"), factor);
        bool stands =
            text_starts_among(entity_class(&map->entities[i]),
                              "info_player info_tele monster_ item_ weapon_ ammo_ key_ misc_tele");
        origins = format("%s%g %g %g\n", origins, at.x, at.y, stands ? 0 : at.z);
    }
    return origins;
}

TEST(a_port_that_stays_in_its_game_is_resized_with_its_entities)
{
    static const char *const targets[] = {"halflife", "quake2", "quake3", "hexen2",
                                          "vmf",      "doom3",  "wed",    "wmp"};
    const mapconv_options sized = {.texture_size = {64, 64}};
    const mapconv_options doubled = {.texture_size = {64, 64}, .resize = 2};
    const char *keep = sample("keep.map");
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const char *port = try_convert(keep, targets[i], &sized);
        const char *large = try_convert(port, targets[i], &doubled);
        assert_string_equal(origins_of(large, targets[i], 1), origins_of(port, targets[i], 2));
        assert_string_equal(lines_of(try_convert(large, "quake", &sized)),
                            lines_of(try_convert(keep, "quake", &doubled)));
    }
    /* The train's origin brush was added by the port. */
    assert_contains(lines_of(try_convert(convert(keep, "quake3"), "quake3", &doubled)),
                    "[-80,240,208:-48,272,240]");
}

TEST(whatever_stands_keeps_its_feet_on_the_floor)
{
    static const char *const cases[][3] = {
        {"quake",
         "info_player_start origin=8,8,88\nmonster_army origin=0,0,24\nitem_health "
         "origin=0,0,64\nlight origin=0,0,24\n",
         "info_player_start origin=4,4,56\nmonster_army origin=0,0,24\nitem_health "
         "origin=0,0,32\nlight origin=0,0,12 light=150\n"},
        {"halflife-standard", "info_player_start origin=0,0,36\n",
         "info_player_start origin=0,0,36\n"},
        {"quake3",
         "trigger_teleport target=a\ntarget_position targetname=a origin=0,0,23\ntarget_position "
         "targetname=b origin=0,0,24\n",
         "trigger_teleport target=a\ntarget_position targetname=a origin=0,0,23\ntarget_position "
         "targetname=b origin=0,0,12\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const mapconv_options half = {.from = mapconv_find_format(cases[i][0]), .resize = 0.5};
        assert_string_equal(lines_of(try_convert(level_of(cases[i][1]), cases[i][0], &half)),
                            cases[i][2]);
    }
}

RUN_TESTS(CASE(whatever_stands_keeps_its_feet_on_the_floor), CASE(every_point_keeps_its_texel),
          CASE(origins_and_the_reach_of_lights_are_multiplied),
          CASE(a_resized_port_comes_home_at_its_new_size),
          CASE(a_map_that_is_written_twice_is_resized_once), CASE(a_factor_must_be_above_0),
          CASE(whole_points_keep_any_face_in_place),
          CASE(whole_numbers_stay_and_standard_ones_are_rounded),
          CASE(a_format_without_plane_points_says_so),
          CASE(a_port_that_stays_in_its_game_is_resized_with_its_entities))
