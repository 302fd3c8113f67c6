/* Planes to vertices. */
#include "geometry/mesher.h"
#include "base/output.h"
#include "support.h"

static const double box_volume = 64 * 96 * 32;

static const mapconv_brush *carved(const char *brush)
{
    mapconv_map *map = read_map(world_with(brush));
    assert_true(mapconv_make_polygons(map, &report));
    return &map->entities[0].brushes[0];
}

static char *box_and(const char *points)
{
    return replaced(box_brush("t 0 0 0 1 1"), "}", format("%s t 0 0 0 1 1\n}", points));
}

static size_t uses_of_edge(const mapconv_brush *brush, uint32_t from, uint32_t to)
{
    size_t uses = 0;
    for (size_t face = 0; face < brush->face_count; face++) {
        mapconv_polygon p = mapconv_face_polygon(brush, face);
        for (size_t i = 0; i < p.count; i++)
            uses += p.corners[i] == from && p.corners[(i + 1) % p.count] == to;
    }
    return uses;
}

static void check_closed(const mapconv_brush *brush)
{
    assert_non_null(brush->mesh);
    for (size_t face = 0; face < brush->face_count; face++) {
        mapconv_polygon p = mapconv_face_polygon(brush, face);
        for (size_t i = 0; i < p.count; i++)
            assert_int_equal(uses_of_edge(brush, p.corners[(i + 1) % p.count], p.corners[i]), 1);
    }
}

TEST(a_cut_corner_has_shared_whole_vertices)
{
    const mapconv_brush *brush = carved(box_and("( 0 0 21 ) ( 21 0 0 ) ( 0 21 0 )"));
    check_closed(brush);
    assert_int_equal(brush->mesh->vertex_count, 10);
    assert_near(brush_volume(brush), box_volume - 21 * 21 * 21 / 6.0, 0);
    for (size_t i = 0; i < brush->mesh->vertex_count; i++)
        assert_true(vec3_is_whole(brush->mesh->vertices[i]));
}

TEST(needless_planes_do_no_harm)
{
    static const char *const needless[] = {
        "( 0 0 0 ) ( 0 9 0 ) ( 0 0 9 )", "( 1 1 1 ) ( 2 2 2 ) ( 3 3 3 )",
        "( 0 0 500 ) ( 0 64 500 ) ( 64 0 500 )", "( 0 0 32 ) ( 0 64 32 ) ( 64 0 96 )",
        "( 64 96 32 ) ( 64 0 128 ) ( 0 96 96 )"};
    for (size_t i = 0; i < COUNT_OF(needless); i++) {
        const mapconv_brush *brush = carved(box_and(needless[i]));
        assert_int_equal(report.message_count, 0);
        assert_int_equal(mapconv_face_polygon(brush, 6).count, 0);
        assert_near(brush_volume(brush), box_volume, 0);
    }
}

static char *tetrahedron(double size, double at, double reach)
{
    return format("{\n( %.0f 0 0 ) ( %.0f 1 0 ) ( %.0f 0 1 ) t 0 0 0 1 1\n"
                  "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) t 0 0 0 1 1\n"
                  "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) t 0 0 0 1 1\n"
                  "( %.0f %.0f 0 ) ( %.0f 0 %.0f ) ( %.0f %.0f 0 ) t 0 0 0 1 1\n}\n",
                  at, at, at, at + size + reach, -reach, at - reach, size + reach, at - reach,
                  size + reach);
}

TEST(the_world_has_no_fixed_size)
{
    assert_near(brush_volume(carved(tetrahedron(6, 1e8, 0))), 36, 0);
    assert_near(brush_volume(carved(tetrahedron(6e6, 0, 0))), 36e18, 1e4);
    assert_near(brush_volume(carved(tetrahedron(6, 0, 1e7))), 36, 0);
}

TEST(a_brush_with_no_volume_is_reported_and_the_rest_converts)
{
    const char *cuboid = box_brush("t 0 0 0 1 1");
    const char *open = without_lines(cuboid, "( 0 0 0 ) ( 0 96 0 )");
    const char *map = world_with(format("%s%s{\n}\n", cuboid, open));
    const char *wed = convert(map, "wed");
    assert_int_equal(message("no-volume")->count, 2);
    assert_int_equal(message("no-volume")->place.line, 11);
    assert_near(map_volume(read_map(wed)), box_volume, 0);
    assert_int_equal(read_map(convert(wed, "quake"))->entities[0].brush_count, 3);
    assert_null(carved(open)->mesh);
    assert_contains(message("no-volume")->text, "open");
}

/* Tangent to a sphere, with the points of every face far from it if `far` is not 0. */
static char *random_solid(size_t faces, double far, bool any_winding)
{
    output text = {0};
    put(&text, "{\n");
    for (size_t i = 0; i < faces; i++) {
        double z = 1 - (2 * (double)i + 1) / (double)faces;
        double turn = 2.399963 * (double)i + random_between(0, 0.1);
        vec3 n = {sqrt(1 - z * z) * cos(turn), sqrt(1 - z * z) * sin(turn), z};
        vec3 u = vec3_scale(vec3_cross(n, (vec3){0, 0, 1}), 64 / sqrt(1 - z * z));
        vec3 v = vec3_cross(n, u);
        vec3 at = vec3_add(vec3_add(vec3_scale(n, 500), vec3_scale(u, far)), (vec3){900, -70, 30});
        bool turned = any_winding && random_below(2);
        const vec3 points[] = {vec3_add(at, turned ? v : u), at, vec3_add(at, turned ? u : v)};
        for (size_t k = 0; k < 3; k++) {
            put(&text, "( ");
            put_vec3(&text, points[k]);
            put(&text, " ) ");
        }
        put(&text, "t 0 0 0 1 1\n");
    }
    char *brush = format("%.*s}\n", (int)text.length, text.bytes);
    output_close(&text);
    return brush;
}

/* A solid around a sphere is pyramids of that height on its faces. */
static double volume_by_area(const mapconv_brush *brush)
{
    double area = 0;
    for (size_t face = 0; face < brush->face_count; face++) {
        mapconv_polygon p = mapconv_face_polygon(brush, face);
        const vec3 *v = brush->mesh->vertices;
        for (size_t i = 2; i < p.count; i++)
            area += vec3_length(vec3_cross(vec3_sub(v[p.corners[i - 1]], v[p.corners[0]]),
                                           vec3_sub(v[p.corners[i]], v[p.corners[0]])));
    }
    return area / 2 * 500 / 3;
}

TEST(the_volume_of_random_solids_survives_both_conversions)
{
    const mapconv_options bare = {.no_notes = true};
    seed_random(5);
    for (int i = 0; i < 60; i++) {
        const char *solid = random_solid(6 + random_below(40), 0, false);
        check_closed(carved(solid));
        double volume = volume_by_area(carved(solid));
        const char *wed = try_convert(world_with(solid), "wed", &bare);
        assert_near(map_volume(read_map(wed)), volume, volume * 1e-9);
        assert_near(map_volume(read_map(convert(wed, "quake"))), volume, volume * 1e-9);
    }
}

TEST(any_winding_gives_the_same_solid)
{
    size_t turned = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        seed_random(seed);
        const mapconv_brush *brush = carved(random_solid(8 + seed, seed % 2 ? 100 : 0, true));
        check_closed(brush);
        if (!message("winding"))
            continue; /* it happens to have volume as written */
        turned++;
        assert_near(brush_volume(brush) / volume_by_area(brush), 1, 1e-9);
    }
    assert_true(turned > 30);
}

TEST(a_thousand_faces_in_any_winding)
{
    seed_random(6);
    const mapconv_brush *brush = carved(random_solid(1000, 50, true));
    assert_near(brush_volume(brush) / (4 * M_PI / 3 * 500 * 500 * 500), 1.003, 0.003);
}

/* The plane x + y = 32 cuts this tetrahedron into two wedges, and all five planes touch each. */
static double height_of_wedge(const char *walls_and_slope)
{
    const mapconv_mesh *mesh = carved(format("{\n%s( 0 0 0 ) ( 0 64 0 ) ( 64 0 0 ) t 0 0 0 1 1\n"
                                             "( 32 0 0 ) ( 0 32 0 ) ( 0 32 8 ) t 0 0 0 1 1\n}\n",
                                             walls_and_slope))
                                   ->mesh;
    assert_non_null(message("winding"));
    return box_around(EMPTY_BOX, mesh->vertices, mesh->vertex_count).high.z;
}

TEST(of_two_solids_the_one_nearer_the_points_is_taken)
{
    assert_near(height_of_wedge("( 0 0 0 ) ( 0 0 8 ) ( 0 8 0 ) t 0 0 0 1 1\n"
                                "( 0 0 0 ) ( 8 0 0 ) ( 0 0 8 ) t 0 0 0 1 1\n"
                                "( 0 0 64 ) ( 8 0 56 ) ( 0 8 56 ) t 0 0 0 1 1\n"),
                64, 0);
    assert_near(height_of_wedge("( 0 40 0 ) ( 0 40 8 ) ( 0 48 0 ) t 0 0 0 1 1\n"
                                "( 40 0 0 ) ( 48 0 0 ) ( 40 0 8 ) t 0 0 0 1 1\n"
                                "( 40 16 8 ) ( 64 0 0 ) ( 0 64 0 ) t 0 0 0 1 1\n"),
                32, 0);
}

TEST(dialect_conversions_keep_planes_unless_asked_to_repair)
{
    const char *clean = world_with(box_brush("t 0 0 0 1 1"));
    const char *map = replaced(clean, "( 0 0 0 ) ( 0 96 0 ) ( 0 0 32 ) t 0 0 0 1 1\n",
                               "( 0 0 0 ) ( 0 0 32 ) ( 0 96 0 ) t 0 0 0 1 1\n");
    const mapconv_options repair = {.repair = true};
    assert_contains(convert(map, "valve"), "( 0 0 0 ) ( 0 0 32 ) ( 0 96 0 ) t [");
    assert_string_equal(try_convert(map, "quake", &repair), clean);
    assert_contains(message("repaired")->text, "turned");
    assert_true(report.no_way_back);
    assert_string_equal(try_convert(clean, "quake", &repair), clean);
    assert_false(report.no_way_back);
}

TEST(repair_lists_each_thing_that_it_drops)
{
    const char *extra = "( 0 0 0 ) ( 0 9 0 ) ( 0 0 9 ) t 0 0 0 1 1 // kept\n"
                        "( 1 1 1 ) ( 2 2 2 ) ( 3 3 3 ) t 0 0 0 1 1\n"
                        "( 0 0 500 ) ( 0 64 500 ) ( 64 0 500 )";
    const char *open = without_lines(box_brush("t 0 0 0 1 1"), "( 0 0 0 ) ( 0 96 0 )");
    const char *map = world_with(format("%s{\n}\n%s", box_and(extra), open));
    const char *mended = try_convert(map, "quake", &(mapconv_options){.repair = true});
    static const char *const said[] = {"repeats", "in line", "touches nothing", "empty", "open"};
    assert_int_equal(report.message_count, COUNT_OF(said));
    for (size_t i = 0; i < COUNT_OF(said); i++)
        assert_contains(report.messages[i].text, said[i]);
    assert_string_equal(without_lines(mended, "// kept"),
                        world_with(format("%s%s", box_brush("t 0 0 0 1 1"), open)));
    assert_contains(mended, "// kept");
}

TEST(repair_takes_a_face_without_a_plane_from_an_open_brush)
{
    const char *open = replaced(world_with(box_brush("t 0 0 0 1 1")),
                                "( 0 0 0 ) ( 0 96 0 ) ( 0 0 32 ) t 0 0 0 1 1\n", "");
    const char *map = replaced(open, "{\n(", "{\n( 0 0 0 ) ( 0 1 0 ) ( 0 2 0 ) t 0 0 0 1 1\n(");
    assert_string_equal(try_convert(map, "quake", &(mapconv_options){.repair = true}), open);
    assert_non_null(message("repaired"));
    assert_non_null(message("not-repaired"));
}

/* Small whole normals make planes meet in shared vertices and edges, which is the hard case. */
static plane random_plane(int kind)
{
    vec3 n = {0};
    while (vec3_axis(n) != AXIS_NONE || vec3_max_abs(n) == 0)
        n = kind ? (vec3){random_below(7) - 3.0, random_below(7) - 3.0,
                          kind == 1 ? random_below(7) - 3.0 : 3}
                 : (vec3){random_between(-1, 1), random_between(-1, 1), random_between(-1, 1)};
    double reach = kind == 1 ? 24 * (fabs(n.x) + fabs(n.y) + fabs(n.z) + vec3_max_abs(n))
                   : kind    ? 96
                             : 50 * vec3_length(n);
    return (plane){vec3_divide(n, vec3_length(n)), reach / vec3_length(n)};
}

TEST(whittling_gives_what_plain_cuts_give)
{
    polyhedron solids[2] = {0};
    half_edge_mesh h = {0};
    cut_scratch k = {0};
    seed_random(21);
    for (int round = 0; round < 60; round++) {
        const box space = {{-64, -64, -64}, {64, 64, 64}};
        assert_true(polyhedron_space(&solids[0], space) && polyhedron_space(&solids[1], space) &&
                    half_edge_load(&h, &solids[1]));
        for (uint32_t i = 0; i < 150; i++) {
            const cut by = {random_plane(round % 3), i, ON_PLANE};
            assert_int_equal(half_edge_cut(&h, &k, &solids[1], by),
                             polyhedron_cut(&k, &solids[0], by));
        }
        assert_true(half_edge_store(&h, &solids[1]));
        assert_int_equal(solids[1].vertices.count, solids[0].vertices.count);
        assert_int_equal(solids[1].corners.count, solids[0].corners.count);
        assert_int_equal(solids[1].facets.count, solids[0].facets.count);
        assert_near(polyhedron_volume(&solids[1]), polyhedron_volume(&solids[0]), 1e-6);
        assert_int_equal(
            half_edge_cut(&h, &k, &solids[1], (cut){{{0.6, 0.8, 0}, -200}, 0, ON_PLANE}), CUT_ALL);
    }
    polyhedron_free(&solids[0]);
    polyhedron_free(&solids[1]);
    half_edge_free(&h);
    cut_scratch_free(&k);
}

/* It has too many planes for plain cuts, and those of its tip all meet in one point. */
TEST(a_cone_of_many_sides_has_its_volume)
{
    const int sides = 140;
    const char *faces = "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) t 0 0 0 1 1\n";
    for (int i = 0; i < sides; i++) {
        double from = 2 * M_PI * i / sides;
        double to = 2 * M_PI * (i + 1) / sides;
        faces = format("%s( %.9f %.9f 0 ) ( 0 0 300 ) ( %.9f %.9f 0 ) t 0 0 0 1 1\n", faces,
                       500 * cos(from), 500 * sin(from), 500 * cos(to), 500 * sin(to));
    }
    mapconv_map *map = read_map(convert(world_with(format("{\n%s}\n", faces)), "wed"));
    assert_int_equal(map->entities->brushes->mesh->vertex_count, sides + 1);
    assert_near(map_volume(map), sides * 500.0 * 500 * sin(2 * M_PI / sides) / 2 * 300 / 3, 100);
}

RUN_TESTS(CASE(a_cut_corner_has_shared_whole_vertices), CASE(needless_planes_do_no_harm),
          CASE(the_world_has_no_fixed_size),
          CASE(a_brush_with_no_volume_is_reported_and_the_rest_converts),
          CASE(the_volume_of_random_solids_survives_both_conversions),
          CASE(any_winding_gives_the_same_solid), CASE(a_thousand_faces_in_any_winding),
          CASE(of_two_solids_the_one_nearer_the_points_is_taken),
          CASE(dialect_conversions_keep_planes_unless_asked_to_repair),
          CASE(repair_lists_each_thing_that_it_drops),
          CASE(repair_takes_a_face_without_a_plane_from_an_open_brush),
          CASE(whittling_gives_what_plain_cuts_give), CASE(a_cone_of_many_sides_has_its_volume))
