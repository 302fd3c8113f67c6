/* Leaks, and starts that are in solid. */
#include "convert/play.h"
#include "geometry/flood.h"
#include "geometry/mesher.h"

#define FLOOR "[-8,-8,-8:136,136,0]"
#define WALLS "[-8,0,0:0,128,128] [128,0,0:136,128,128] [0,-8,0:128,0,128] [0,128,0:128,136,128]"
#define FLOOR_AND_WALLS FLOOR " " WALLS
#define LID "[0,0,128:128,128,136]"
#define START "\ninfo_player_start origin=64,64,24"

static const mapconv_message *finding(const char *lines, const char *code)
{
    const mapconv_map *map = read_map(level_of(lines));
    assert_true(mapconv_check(map, NULL, &report));
    return message(code);
}

TEST(walls_that_meet_only_along_their_edges_seal)
{
    assert_null(finding("worldspawn " FLOOR_AND_WALLS " " LID START, "leak"));
    assert_null(finding("worldspawn " FLOOR_AND_WALLS " " LID "sky1" START, "leak"));
    assert_null(finding("worldspawn " FLOOR_AND_WALLS "\nfunc_group " LID START, "leak"));
    assert_null(finding("worldspawn " FLOOR_AND_WALLS
                        " [0,0,128:64,128,136] [64.003,0,128:128,128,136]" START,
                        "leak"));
}

TEST(a_slit_is_found_with_its_place)
{
    const mapconv_message *m = finding("worldspawn " FLOOR_AND_WALLS
                                       " [0,0,128:100,128,136] [100.25,0,128:128,128,136]" START,
                                       "leak");
    assert_true(m && m->severity == MAPCONV_WARNING && m->place.entity == 1);
    assert_near(m->place.position.x, 100.125, 0.125);
    assert_near(m->place.position.z, 132, 4);
    assert_lacks(m->text, "detail");
}

TEST(only_the_solid_world_seals)
{
    static const char *const lids[] = {
        " " LID "*water", " " LID "clip", " " LID "hint", "\nfunc_wall " LID,
        "\nfunc_group _tb_type=_tb_layer _tb_id=1 _tb_layer_omit_from_export=1 " LID};
    for (size_t i = 0; i < COUNT_OF(lids); i++)
        assert_lacks(
            finding(format("worldspawn " FLOOR_AND_WALLS "%s" START, lids[i]), "leak")->text,
            "detail");
    assert_contains(finding("worldspawn " FLOOR_AND_WALLS "\nfunc_detail " LID START, "leak")->text,
                    "through detail");
    const char *glass = replaced(level_of("worldspawn " FLOOR_AND_WALLS " " LID "glass" START),
                                 "glass 0 0 0 1 1", "glass 0 0 0 1 1 0 16 0");
    assert_true(mapconv_check(read_map(glass), NULL, &report) && message("leak"));
}

/* A Quake II room with a crate in it. The crate and the lid, if it has one, are detail. */
static const char *room_with_detail(const char *lid)
{
    const char *level =
        level_of(format("worldspawn " FLOOR_AND_WALLS " [8,8,0:24,24,16]crate %s" START, lid));
    for (int face = 0; face < BOX_FACES; face++) {
        level = replaced(level, "crate 0 0 0 1 1\n", "crate 0 0 0 1 1 134217728 0 0\n");
        level = *lid ? replaced(level, "lid 0 0 0 1 1\n", "lid 0 0 0 1 1 134217728 0 0\n") : level;
    }
    return level;
}

TEST(detail_that_seals_at_home_joins_the_world_of_a_port)
{
    static const char *const targets[] = {"quake", "halflife", "quake3", "vmf"};
    const char *room = room_with_detail(LID "lid");
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const char *port = convert(room, targets[i]);
        assert_int_equal(message("sealed")->count, 1);
        assert_contains(without_notes(port),
                        strcmp(targets[i], "quake3") ? "func_detail" : "crate 0 0 0 1 1 134217728");
        assert_true(mapconv_check(read_map(port), NULL, &report) && !message("leak"));
        assert_contains(convert(port, "quake2"), "lid 0 0 0 1 1 134217728 0 0");
    }
    assert_contains(convert(room, "daikatana"), "lid 0 0 0 1 1 134217728 0 0");
    convert(room_with_detail(""), "quake");
    assert_null(message("sealed"));
}

TEST(only_an_occupant_can_be_reached)
{
    static const char *const others[] = {"light origin=0,0,0", "light origin=0,0,500 _nofill=1",
                                         "light origin=64,64,-8", "func_wall [0,0,500:8,8,508]"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_null(finding(format("worldspawn " FLOOR_AND_WALLS "\n%s", others[i]), "leak"));
    assert_non_null(
        finding("worldspawn " FLOOR_AND_WALLS "\nfunc_group origin=999,0,0 " LID, "leak"));
    assert_non_null(finding(
        "worldspawn " FLOOR_AND_WALLS " " LID "\nfunc_rotating [0,0,500:8,8,508]origin", "leak"));
}

TEST(a_pointfile_leads_from_the_entity_to_the_outside)
{
    const char *points = convert(level_of("worldspawn " FLOOR_AND_WALLS START), "pts");
    assert_memory_equal(points, "64 64 24\n", 9);
    assert_contains(points, " 160\n");
    assert_true(occurrences(points, "\n") >= (160 - 24) / 8);
    assert_string_equal(convert(level_of("worldspawn " FLOOR_AND_WALLS " " LID START), "pts"), "");
}

TEST(a_start_needs_room_for_the_player)
{
    assert_null(finding("worldspawn " FLOOR_AND_WALLS "\ninfo_player_start origin=16,16,16",
                        "start-in-solid"));
    assert_non_null(finding("worldspawn " FLOOR_AND_WALLS "\ninfo_player_start origin=8,64,24",
                            "start-in-solid"));
    assert_non_null(finding("worldspawn " FLOOR_AND_WALLS "\ninfo_player_deathmatch origin=64,64,0",
                            "start-in-solid"));
}

enum {
    SIDE = 6 /* cubes along each edge of the lattice */
};

/* The cubes that a walk from the outside reaches, by a plain search. 1 is solid, and 2 reached. */
static void walk(char cubes[SIDE][SIDE][SIDE])
{
    for (int pass = 0; pass < SIDE * SIDE * SIDE; pass++) {
        for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
            const int at[] = {i / SIDE / SIDE, i / SIDE % SIDE, i % SIDE};
            for (int way = 0; way < 6 && !cubes[at[0]][at[1]][at[2]]; way++) {
                int to[] = {at[0], at[1], at[2]};
                to[way / 2] += way % 2 * 2 - 1;
                if (to[way / 2] < 0 || to[way / 2] == SIDE || cubes[to[0]][to[1]][to[2]] == 2)
                    cubes[at[0]][at[1]][at[2]] = 2;
            }
        }
    }
}

/* A point of the lattice, which is sheared so that no plane is along an axis. */
static vec3 lattice(int cube, vec3 within)
{
    const int at[] = {cube / SIDE / SIDE, cube / SIDE % SIDE, cube % SIDE};
    vec3 p = vec3_scale(vec3_add((vec3){at[0], at[1], at[2]}, within), 32);
    return (vec3){p.x + 0.3 * p.y + 0.1 * p.z, p.y - 0.2 * p.x, p.z + 0.7 * p.x};
}

static void add_cube(hulls *h, int cube, mesher *m, point_list *corners)
{
    mapconv_face faces[BOX_FACES];
    for (size_t f = 0; f < BOX_FACES; f++) {
        box_face_points((box){.high = {1, 1, 1}}, f, faces[f].points);
        for (int k = 0; k < 3; k++)
            faces[f].points[k] = lattice(cube, faces[f].points[k]);
    }
    assert_int_equal(make_polygons_as_written(m, faces, BOX_FACES), MESH_SOUND);
    for (size_t f = 0; f < BOX_FACES; f++)
        assert_true(polygon_gather(corners, &m->mesh, f) &&
                    hulls_add_face(h, polygon_of(corners), m->planes.items[f]));
    assert_true(hulls_end_one(h));
}

TEST(the_flood_agrees_with_a_walk_through_random_cubes)
{
    mesher m = {0};
    point_list corners = {0};
    size_t sealed = 0;
    seed_random(7);
    for (int round = 0; round < 12; round++) {
        char cubes[SIDE][SIDE][SIDE];
        char *each = &cubes[0][0][0];
        hulls h = {0};
        flood f = {0};
        for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
            each[i] = (char)(random_below(10) < 7);
            if (each[i])
                add_cube(&h, i, &m, &corners);
        }
        walk(cubes);
        hulls_build_tree(&h);
        assert_true(flood_from_outside(&f, &h));
        for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
            assert_int_equal(flood_depth(&f, lattice(i, (vec3){0.4, 0.5, 0.6})) != NOT_REACHED,
                             each[i] == 2);
            sealed += !each[i];
        }
        flood_free(&f);
        hulls_free(&h);
    }
    assert_true(sealed > 20);
    mesher_free(&m);
    free(corners.items);
}

/* A tetrahedron that hangs under a triangle, whose corners are clockwise from above. */
static const char *tetrahedron(vec3 a, vec3 b, vec3 c)
{
    const vec3 tip = {floor((a.x + b.x + c.x) / 3), floor((a.y + b.y + c.y) / 3), 4};
    const vec3 faces[][3] = {{a, b, c}, {b, a, tip}, {c, b, tip}, {a, c, tip}};
    const char *text = "{\n";
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        for (const vec3 *p = faces[i]; p < faces[i] + 3; p++)
            text = format("%s( %g %g %g ) ", text, p->x, p->y, p->z);
        text = format("%st 0 0 0 1 1\n", text);
    }
    return format("%s}\n", text);
}

static vec3 terrain_point(int x, int y, int cells)
{
    return (vec3){x * 128.0 / cells, y * 128.0 / cells, 12 + (x + 2 * y) % 3};
}

/* Whether a room whose floor is a terrain of so many cells each way is said to be thinly sealed. */
static bool is_thinly_sealed(int cells, const char *base)
{
    const char *terrain = "";
    for (int i = 0; i < cells * cells; i++) {
        vec3 p[4];
        for (int k = 0; k < 4; k++)
            p[k] = terrain_point(i / cells + k / 2, i % cells + k % 2, cells);
        terrain =
            format("%s%s%s", terrain, tetrahedron(p[0], p[1], p[2]), tetrahedron(p[3], p[2], p[1]));
    }
    const char *room = level_of(format("worldspawn " WALLS " " LID " %s" START, base));
    assert_true(mapconv_check(read_map(format("%s%s", room, entity_of("func_group", terrain))),
                              NULL, &report));
    assert_null(message("leak"));
    return message("thin-seal");
}

TEST(a_terrain_that_seals_only_by_many_sharp_edges_is_reported)
{
    assert_true(is_thinly_sealed(8, ""));
    assert_false(is_thinly_sealed(8, FLOOR));
    assert_false(is_thinly_sealed(2, ""));
}

RUN_TESTS(CASE(a_terrain_that_seals_only_by_many_sharp_edges_is_reported),
          CASE(walls_that_meet_only_along_their_edges_seal), CASE(a_slit_is_found_with_its_place),
          CASE(only_the_solid_world_seals),
          CASE(detail_that_seals_at_home_joins_the_world_of_a_port),
          CASE(only_an_occupant_can_be_reached),
          CASE(a_pointfile_leads_from_the_entity_to_the_outside),
          CASE(a_start_needs_room_for_the_player),
          CASE(the_flood_agrees_with_a_walk_through_random_cubes))
