/* Each allocation fails in turn. */
#include "base/array.h"
#include "base/file.h"
#include "failing.h"
#include "support.h"

#include <dirent.h>
#include <unistd.h>

static size_t files_in(const char *folder)
{
    size_t count = 0;
    DIR *listing = opendir(folder);
    while (listing && readdir(listing))
        count++;
    assert_true(listing && closedir(listing) == 0);
    return count - 2;
}

static void check_content(const char *path, slice expected)
{
    blob content;
    mapconv_report trouble = {0};
    assert_true(file_read(path, &content, &trouble));
    assert_true(text_equal(blob_text(content), expected));
    free(content.bytes);
}

static bool run(const char *input, const char *path, const char *target, mapconv_options options)
{
    options.texture_size[0] = options.texture_size[1] = 64;
    mapconv_report_free(&report);
    mapconv_job job = {input, path, target};
    bool ok = mapconv_run(&job, 1, &options);
    report = job.report;
    return ok;
}

/* A run either fails cleanly, or gives what it gives with all the memory it wants. */
static void sweep(const char *name, const char *target, mapconv_options options)
{
    char folder[] = "memory-XXXXXX";
    assert_non_null(mkdtemp(folder));
    const char *input = format("%s/%s", PROJECT_FOLDER, name);
    const char *path = format("%s/out", folder);
    blob good = {0};
    assert_true(run(input, path, target, options) && file_read(path, &good, &report));
    long failing = 1;
    for (bool reached = true; reached; failing++) {
        assert_int_equal(truncate(path, 1), 0);
        allocations_left = failing;
        bool ok = run(input, path, target, options);
        reached = !allocations_left;
        allocations_left = 0;
        if (!ok)
            assert_string_equal(report.error->code, "out-of-memory");
        check_content(path, text_head(blob_text(good), ok ? good.length : 1));
        assert_int_equal(files_in(folder), 1);
    }
    assert_true(failing > 5);
    free(good.bytes);
    assert_true(unlink(path) == 0 && rmdir(folder) == 0);
}

TEST(every_allocation_of_every_conversion_can_fail)
{
    static const char *const inputs[] = {"samples/room.$$m",
                                         "samples/room.wmp",
                                         "samples/room-binary.wmp",
                                         "samples/hill.vmf",
                                         "samples/room-doom3.map",
                                         "tests/fuzz/seeds/rmf/old.rmf",
                                         "tests/fuzz/seeds/jmf/all.jmf",
                                         "tests/stored/noted.$$m",
                                         "tests/stored/noted-quake.map",
                                         "tests/stored/noted-level.map",
                                         "tests/stored/odd.map.xml",
                                         "tests/stored/records.$$m.xml",
                                         "tests/stored/quake3.map",
                                         "tests/fuzz/seeds/maps/any-winding.map",
                                         "tests/fuzz/seeds/maps/flawed.map",
                                         "tests/fuzz/seeds/maps/open-mesh.$$m",
                                         "tests/fuzz/seeds/maps/sheared.map"};
    static const char *const targets[] = {"quake", "quake3-bp", "halflife", "wed",
                                          "wmp",   "vmf",       "doom3",    "xml"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        for (size_t k = 0; k < COUNT_OF(targets); k++)
            sweep(inputs[i], targets[k],
                  (mapconv_options){.gzip = k == 0, .repair = k == 2, .no_textures = true});
    sweep("samples/hill.vmf", "pts", (mapconv_options){0});
    sweep("samples/keep.map", "glb", (mapconv_options){.cull = true, .collision = true});
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        sweep(inputs[i], "quake",
              (mapconv_options){.resize = 0.37, .integer_planes = true, .no_textures = true});
}

static bool pass_over(void *context, const char *name, mapconv_text bytes)
{
    (void)name;
    *(size_t *)context += bytes.length;
    return true;
}

static bool count_bytes(void *context, const char *bytes, size_t length)
{
    (void)bytes;
    *(size_t *)context += length;
    return true;
}

/* Returns the size of all that it writes, or 0 on failure. */
static size_t port_with_rules(const char *text, const char *rules_text, const char *target)
{
    size_t size = 0;
    mapconv_report_free(&report);
    mapconv_rules *rules = mapconv_read_rules(rules_text, strlen(rules_text), &report);
    const mapconv_options options = {
        .rules = rules, .map_entities = true, .on_side_file = pass_over, .context = &size};
    mapconv_map *map = rules ? mapconv_read(text, strlen(text), NULL, &report) : NULL;
    bool ok = map && mapconv_write(map, mapconv_find_format(target), &options,
                                   &(mapconv_sink){count_bytes, &size}, &report);
    mapconv_free(map);
    mapconv_rules_free(rules);
    return ok ? size : 0;
}

TEST(every_allocation_of_entities_and_rules_can_fail)
{
    static const char *const targets[] = {"quake", "quake2", "halflife", "quake3", "wed"};
    const char *rules = sample("keep.rules");
    const char *keep = sample("keep.map");
    const char *inputs[] = {keep, without_notes(convert(keep, "quake2")), convert(keep, "quake3")};
    for (size_t i = 0; i < COUNT_OF(inputs) * COUNT_OF(targets); i++) {
        const char *text = inputs[i / COUNT_OF(targets)];
        size_t good = port_with_rules(text, rules, targets[i % COUNT_OF(targets)]);
        assert_true(good > 0);
        for (long failing = 1; !allocations_left; failing++) {
            allocations_left = failing;
            size_t size = port_with_rules(text, rules, targets[i % COUNT_OF(targets)]);
            assert_true(size ? size == good : strcmp(report.error->code, "out-of-memory") == 0);
        }
        allocations_left = 0;
    }
}

/* Returns the size of the three JSON texts, or 0 on failure. */
static size_t inspect(const mapconv_map *first, const mapconv_map *second)
{
    size_t size = 0;
    const mapconv_sink sink = {count_bytes, &size};
    const mapconv_options options = {.texture_paths =
                                         (const char *[]){PROJECT_FOLDER "/doc", NULL}};
    mapconv_report_free(&report);
    mapconv_diff *diff = mapconv_compare(first, second, NULL, &report);
    mapconv_info *info = diff ? mapconv_describe(first, &report) : NULL;
    bool ok = info && mapconv_check(first, &options, &report) &&
              mapconv_report_json(&report, "a", NULL, &sink, &report) &&
              mapconv_diff_json(diff, "a", "b", &sink, &report) &&
              mapconv_info_json(info, "a", &sink, &report);
    mapconv_diff_free(diff);
    mapconv_info_free(info);
    return ok ? size : 0;
}

TEST(every_allocation_of_check_diff_and_info_can_fail)
{
    static const char *const pairs[][2] = {
        {"samples/room.$$m", "samples/room-quake2.map"},
        {"samples/room-quake3-bp.map", "samples/room-valve.map"},
        {"tests/stored/before-quake.map", "tests/stored/noted.$$m"},
        {"tests/stored/noted-quake.map", "tests/fuzz/seeds/maps/any-winding.map"},
        {"tests/fuzz/seeds/maps/open-mesh.$$m",
         "tests/fuzz/seeds/maps/two-textures-one-plane.$$m"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const mapconv_map *first = read_map(project_file(pairs[i][0]).bytes);
        const mapconv_map *second = read_map(project_file(pairs[i][1]).bytes);
        size_t good = inspect(first, second);
        assert_true(good > 0);
        for (long failing = 1; !allocations_left; failing++) {
            allocations_left = failing;
            size_t size = inspect(first, second);
            assert_true(size ? size == good : strcmp(report.error->code, "out-of-memory") == 0);
        }
        allocations_left = 0;
    }
}

/* Returns the size of what it writes, or 0 on failure. */
static size_t build_and_write(const mapconv_map *room, const char *target)
{
    size_t size = 0;
    const mapconv_options options = {
        .keep_map = true, .no_notes = true, .on_side_file = pass_over, .context = &size};
    const mapconv_sink sink = {count_bytes, &size};
    mapconv_report_free(&report);
    mapconv_map *map = mapconv_create(mapconv_find_format(target), &report);
    mapconv_map *copy = map ? mapconv_copy(room, &report) : NULL;
    const mapconv_face *faces = copy ? copy->entities->brushes->faces : NULL;
    bool ok = copy && mapconv_add_brush(map, map->entities, faces, 6, &report) &&
              mapconv_set_face(map, map->entities->brushes, 0, faces, &report) &&
              mapconv_add_entity(map, "monster_dog", &report) &&
              mapconv_set_value(map, &map->entities[1], "origin", "1 2 3", &report) &&
              mapconv_write(map, map->format, &options, &sink, &report) &&
              mapconv_write(copy, mapconv_find_format("obj"), &options, &sink, &report);
    mapconv_scene *scene = ok ? mapconv_triangulate(map, NULL, &report) : NULL;
    size = scene ? size + scene->count : 0;
    mapconv_scene_free(scene);
    mapconv_free(copy);
    mapconv_free(map);
    return size;
}

TEST(every_allocation_of_an_edit_can_fail)
{
    static const char *const targets[] = {"quake3-valve", "wed"};
    const mapconv_map *room = read_map(sample("room.map"));
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        size_t good = build_and_write(room, targets[i]);
        assert_true(good > 0);
        for (long failing = 1; !allocations_left; failing++) {
            allocations_left = failing;
            size_t size = build_and_write(room, targets[i]);
            assert_true(size ? size == good : strcmp(report.error->code, "out-of-memory") == 0);
        }
        allocations_left = 0;
    }
}

RUN_TESTS(CASE(every_allocation_of_every_conversion_can_fail),
          CASE(every_allocation_of_entities_and_rules_can_fail),
          CASE(every_allocation_of_check_diff_and_info_can_fail),
          CASE(every_allocation_of_an_edit_can_fail))
