/* Patches as thin brushes, and omitted layers, in targets that have neither. */
#include "convert/play.h"
#include "geometry/tiling.h"
#include "textures/files.h"

static const mapconv_options sized = {.texture_size = {64, 64}, .keep_entities = true};

/* Over a square of that side, with its middle column raised, and the texture once across it. */
static const char *vault(int side, int rise, int z)
{
    const char *text = "{\npatchDef2\n{\nbase/arch\n( 3 3 0 0 0 )\n(\n";
    for (int i = 0; i < 9; i++)
        text = format("%s%s( %d %d %d %g %g ) %s", text, i % 3 ? "" : "( ", i / 3 * side / 2,
                      i % 3 * side / 2, z + (i / 3 == 1 ? rise : 0), (i - i % 3) / 6.0, i % 3 / 2.0,
                      i % 3 == 2 ? ")\n" : "");
    return format("%s)\n}\n}\n", text);
}

static const char *port(const char *text, const char *target)
{
    const char *result = try_convert(text, target, &sized);
    assert_non_null(result);
    return result;
}

TEST(a_flat_patch_is_one_brush_behind_it_with_its_texture_in_place)
{
    mapconv_map *map = read_map(port(world_with(vault(128, 0, 16)), "quake-valve"));
    assert_int_equal(map->entity_count, 2);
    assert_true(text_is(mapconv_value(&map->entities[1], "classname"), "func_detail"));
    assert_int_equal(map->entities[1].brush_count, 1);
    assert_near(map_volume(map), 128 * 128 * 2, 1e-6);
    const mapconv_face *front = map->entities[1].brushes->faces;
    mapconv_mapping mapping = mapconv_face_mapping(front);
    assert_true(outward_normal(front->points).z > 0 && front->points[0].z == 16);
    assert_near(mapconv_texel_at(&mapping, (vec3){128, 32, 16}).s, 64, 1e-9);
    assert_near(mapconv_texel_at(&mapping, (vec3){128, 32, 16}).t, 16, 1e-9);
}

static double height_over(const tile *t, vec3 point)
{
    plane front = {0};
    assert_true(plane_through(t->corners, &front));
    double farthest = fabs(plane_height(&front, point));
    for (size_t i = 0; i < t->count; i++) {
        vec3 out =
            vec3_cross(front.normal, vec3_sub(t->corners[(i + 1) % t->count], t->corners[i]));
        farthest =
            greater(farthest, vec3_dot(out, vec3_sub(point, t->corners[i])) / vec3_length(out));
    }
    return farthest;
}

TEST(tiles_are_within_two_units_of_any_gentle_patch)
{
    tiling t = {0};
    seed_random(20);
    for (int round = 0; round < 40; round++) {
        double controls[15 * CONTROL_NUMBERS];
        for (int i = 0; i < 15; i++) {
            const int column = i / 3;
            const double control[] = {64 * column + random_between(-16, 16), 64 * (i % 3),
                                      random_between(-48, 48), column, i % 3};
            memcpy(controls + (size_t)i * CONTROL_NUMBERS, control, sizeof control);
        }
        const mapconv_patch patch = {.width = 5, .height = 3, .controls = controls};
        assert_true(tile_patch(&t, &patch, SIZE_MAX) && t.tiles.count <= (size_t)2 * MOST_TILES &&
                    t.error <= 2);
        for (size_t k = 0; k < 50; k++) {
            vec3 point = bezier_at(&(bezier){&patch, k % 2 * 2, 0}, random_between(0, 1),
                                   random_between(0, 1))
                             .position;
            double nearest = HUGE_VAL;
            for (size_t i = 0; i < t.tiles.count; i++)
                nearest = lesser(nearest, height_over(&t.tiles.items[i], point));
            assert_true(nearest <= 2);
        }
    }
    tiling_free(&t);
}

TEST(a_curve_that_is_too_large_is_reported_with_its_error)
{
    const char *dome = replaced(vault(16384, 0, 0), "8192 8192 0", "8192 8192 16384");
    assert_true(occurrences(port(world_with(dome), "quake-valve"), "mapconv slab ") <= MOST_TILES);
    assert_true(message("rough-patches")->worst > 2 && report.unseen);
    port(world_with(vault(128, 64, 0)), "quake-valve");
    assert_true(message("slabs") && !report.unseen);
}

TEST(the_way_back_has_the_patch_and_no_brush)
{
    static const char *const targets[] = {"quake", "quake2-valve", "halflife", "wed", "wmp", "vmf"};
    const char *level =
        format("%s%s", world_with(vault(128, 64, 0)), entity_of("func_bobbing", vault(32, 8, 0)));
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const char *there = port(level, targets[i]);
        assert_true(map_volume(read_map(there)) > 128 * 128 * 2);
        assert_string_equal(port(there, "quake3"), level);
        assert_near(map_volume(read_map(port(there, "hexen2"))),
                    map_volume(read_map(port(level, "hexen2"))), 0);
    }
    assert_lacks(port(entity_of("_decal", vault(32, 8, 0)), "quake"), "slab");
}

TEST(a_port_that_skipped_its_patches_gets_no_slabs_in_its_own_game)
{
    const char *skipped = try_convert(world_with(vault(128, 64, 0)), "quake",
                                      &(mapconv_options){.skip_patches = true});
    assert_near(map_volume(read_map(convert(skipped, "valve"))), 0, 0);
}

/* The one slab of a flat patch at a height of 16, with `edit` done to its plane points. */
static const char *edited(const char *edit[2])
{
    char *text = format("%s", port(world_with(vault(128, 0, 16)), "quake"));
    for (int i = 0; i < 2 && edit[i]; i++)
        while (strstr(text, i ? " 14 )" : " 16 )"))
            text = replaced(text, i ? " 14 )" : " 16 )", edit[i]);
    return port(text, "quake3");
}

TEST(a_patch_moves_with_its_slabs_and_a_reshaped_one_stays)
{
    assert_string_equal(edited((const char *[]){" 116 )", " 114 )"}),
                        world_with(vault(128, 0, 116)));
    assert_null(message("patch-left"));
    const char *thicker = edited((const char *[]){" 24 )", NULL});
    assert_non_null(message("patch-left"));
    assert_contains(thicker, vault(128, 0, 16));
    assert_near(map_volume(read_map(thicker)), 128 * 128 * 10, 1e-6);
}

TEST(a_patch_whose_slabs_are_all_deleted_stays_deleted)
{
    const char *wall = box_brush("wall 0 0 0 1 1 0 0 0");
    const char *text = port(world_with(format("%s%s", wall, vault(128, 0, 16))), "quake");
    const char *slab = strstr(text, "{\n//mapconv anchor");
    assert_non_null(slab);
    const char *home = port(format("%.*s}\n", (int)(slab - text), text), "quake3");
    assert_lacks(home, "patchDef2");
    assert_contains(home, wall);
    assert_null(message("patch-left"));
}

#define CUBE(x) cube_at(x, 0, "wall 0 0 0 1 1 0 0 0")

/* The text without the brushes or blocks that have that texture, which lie between `open` and
 * `close`. */
static const char *without_slabs(const char *text, const char *texture, const char *open,
                                 const char *close)
{
    assert_contains(text, texture);
    for (const char *at; (at = strstr(text, texture));) {
        while (strncmp(at, open, strlen(open)) != 0)
            at--;
        text = format("%.*s%s", (int)(at - text), text, strstr(at, close) + strlen(close));
    }
    return text;
}

TEST(a_patch_whose_slabs_are_deleted_in_an_editor_stays_deleted)
{
    const char *small = replaced(vault(128, 0, 512), "base/arch", "base/flat");
    const char *large = vault(128, 64, 0);
    const char *const levels[] = {
        world_with(format("%s%s", small, large)),
        format("%s%s", world_with(small), entity_of("func_group", large))};
    static const char *const ports[][3] = {{"quake", "\n{\n(", "\n}"}, {"wed", "\n\t{", "\n\t}"}};
    for (size_t i = 0; i < 2 * COUNT_OF(ports); i++) {
        const char *const *to = ports[i / 2];
        const char *saved =
            without_lines(write_map(load_map("a.map", levels[i % 2]), to[0], NULL).bytes, "//");
        const char *home = write_map(load_map("saved", without_slabs(saved, "arch", to[1], to[2])),
                                     "quake3", &(mapconv_options){.original = "a.map"})
                               .bytes;
        assert_lacks(home, "arch");
        assert_contains(home, small);
        assert_int_equal(occurrences(home, "flat"), 1);
    }
}

TEST(the_original_tells_slabs_from_map_entities_in_gamestudio)
{
    const mapconv_options named = {.original = "a.map"};
    const char *door = entity_of("func_door", format("%s%s%s%s%s%s", CUBE(0), CUBE(32), CUBE(64),
                                                     CUBE(96), CUBE(128), CUBE(160)));
    const char *level =
        format("%s%s", world_with(format("%s%s", CUBE(-64), vault(128, 0, 16))), door);
    assert_true(mapconv_save(load_map("a.map", level), "port.$$m", mapconv_find_format("wed"),
                             &(mapconv_options){.map_entities = true}, &report));
    const char *saved = without_lines(content_of("port.$$m").bytes, "//");
    assert_contains(saved, "port_door.wmb");
    const char *home = write_map(read_map(saved), "quake3", &named).bytes;
    assert_contains(message("original")->text, "0 changed, 0 added, 0 removed; entities");
    assert_contains(home, door);
    assert_int_equal(occurrences(home, "base/arch"), 1);
}

TEST(the_original_tells_slabs_from_edits_after_a_save)
{
    const mapconv_options named = {.from = mapconv_find_format("quake"), .original = "a.map"};
    const char *level = world_with(vault(128, 64, 0));
    for (int skips = 0; skips < 2; skips++) {
        const mapconv_options options = {.skip_patches = skips};
        const char *saved = as_saved(write_map(load_map("a.map", level), "quake", &options).bytes);
        assert_string_equal(write_map(load_map("saved.map", saved), "quake3", NULL).bytes, level);
        assert_string_equal(
            write_map(read_map_with(without_lines(saved, "\"_mapconv"), &named), "quake3", &named)
                .bytes,
            level);
    }
}

TEST(an_omitted_layer_is_only_in_the_notes_of_gamestudio)
{
    const char *level = level_of("worldspawn [0,0,0:8,8,8]\n"
                                 "func_group _tb_type=_tb_layer _tb_name=wip _tb_id=1 "
                                 "_tb_layer_omit_from_export=1 [0,0,16:64,64,64]\n"
                                 "light origin=1,2,3 _tb_layer=1");
    for (int i = 0; i < 2; i++) {
        const char *there = convert(level, i ? "wmp" : "wed");
        assert_int_equal(message("omitted")->count, 2);
        assert_near(map_volume(read_map(there)), 8 * 8 * 8, 0);
        assert_int_equal(read_map(there)->entity_count, 1);
        assert_string_equal(lines_of(convert(there, "quake")), lines_of(level));
    }
}

TEST(slabs_suit_the_compilers_of_their_target)
{
    const mapconv_map *map = read_map(port(world_with(vault(128, 64, 0)), "quake2"));
    assert_true(map->entities->brush_count > 2);
    for (size_t i = 0; i < map->entities->brush_count; i++)
        for (size_t k = 0; k < map->entities->brushes[i].face_count; k++)
            assert_true(all_whole(map->entities->brushes[i].faces[k].points));
    const char *sky =
        port(world_with(replaced(vault(128, 64, 0), "base/arch", "skies/blue")), "halflife");
    assert_contains(sky, ") sky [");
    assert_lacks(sky, "func_detail");
    const char *detail =
        port(world_with(box_brush("skies/blue 0 0 0 1 1 134217728 4 0")), "halflife");
    assert_true(!strstr(detail, "func_detail") || !strstr(detail, ") sky ["));
}

TEST(whole_planes_are_no_edit_after_a_save)
{
    const char *level = world_with(vault(128, 64, 0));
    const mapconv_options whole = {.integer_planes = true};
    const char *saved = as_saved(write_map(load_map("a.map", level), "halflife", &whole).bytes);
    assert_string_equal(write_map(load_map("saved.map", saved), "quake3", NULL).bytes, level);
}

RUN_TESTS(IN_FOLDER(a_patch_whose_slabs_are_deleted_in_an_editor_stays_deleted),
          IN_FOLDER(the_original_tells_slabs_from_map_entities_in_gamestudio),
          CASE(a_patch_whose_slabs_are_all_deleted_stays_deleted),
          IN_FOLDER(a_flat_patch_is_one_brush_behind_it_with_its_texture_in_place),
          IN_FOLDER(tiles_are_within_two_units_of_any_gentle_patch),
          IN_FOLDER(a_curve_that_is_too_large_is_reported_with_its_error),
          IN_FOLDER(the_way_back_has_the_patch_and_no_brush),
          IN_FOLDER(a_port_that_skipped_its_patches_gets_no_slabs_in_its_own_game),
          IN_FOLDER(a_patch_moves_with_its_slabs_and_a_reshaped_one_stays),
          IN_FOLDER(the_original_tells_slabs_from_edits_after_a_save),
          IN_FOLDER(an_omitted_layer_is_only_in_the_notes_of_gamestudio),
          IN_FOLDER(slabs_suit_the_compilers_of_their_target),
          IN_FOLDER(whole_planes_are_no_edit_after_a_save))
