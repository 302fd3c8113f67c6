/* Many files in one call. */
#include "base/array.h"
#include "textures/files.h"

#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

static void make_inputs(void)
{
    make_file("a.map", text_of(sample("room-quake2.map")));
    make_file("b.map", text_of(sample("room.map")));
}

/* The codes of the jobs' errors, or "done". */
static const char *outcomes(mapconv_job *jobs, size_t count, const mapconv_options *options)
{
    size_t done = mapconv_run(jobs, count, options);
    const char *text = "";
    for (size_t i = 0; i < count; i++) {
        text = format("%s%s ", text, jobs[i].report.error ? jobs[i].report.error->code : "done");
        mapconv_report_free(&jobs[i].report);
    }
    assert_int_equal(done, occurrences(text, "done"));
    return text;
}

#define OUTCOMES(options, ...)                                                                     \
    outcomes((mapconv_job[]){__VA_ARGS__}, COUNT_OF(((mapconv_job[]){__VA_ARGS__})), options)

TEST(one_bad_job_does_not_stop_the_rest)
{
    make_inputs();
    assert_string_equal(OUTCOMES(NULL, {"a.map", "1.map"}, {"none.map", "2.map"},
                                 {"b.map", "3.map", "qauke"}, {"b.map", "4.txt"},
                                 {"b.map", "5.$$m"}, {"b.map", "6", "valve"}),
                        "done cannot-read unknown-format unknown-format done done ");
    assert_string_equal(names_in("."), "1.map 5.$$m 6 a.map b.map ");
    assert_string_equal(content_of("1.map").bytes, sample("room-quake2.map"));
    assert_string_equal(content_of("6").bytes, convert(sample("room.map"), "valve"));
    assert_int_equal(mapconv_run(NULL, 3, NULL), 0);
}

TEST(nothing_is_written_if_outputs_clash)
{
    const mapconv_options making = {.make_folders = true};
    make_inputs();
    assert_int_equal(symlink("x.map", "link.map"), 0);
    assert_string_equal(OUTCOMES(NULL, {"a.map", "x.map"}, {"b.map", "./X.map"}),
                        "shared-output shared-output ");
    assert_string_equal(OUTCOMES(NULL, {"a.map", "x.map"}, {"b.map", "link.map"}),
                        "shared-output shared-output ");
    assert_string_equal(OUTCOMES(&making, {"a.map", "new/x.obj"}, {"b.map", "new/x.obj.gz"}),
                        "shared-output shared-output ");
    assert_string_equal(OUTCOMES(NULL, {"a.map", "b.map"}, {"b.map", "c.map"}),
                        "replaces-input replaces-input ");
    assert_string_equal(names_in("."), "a.map b.map link.map ");
    assert_string_equal(
        OUTCOMES(NULL, {"a.map", "/dev/null", "valve"}, {"b.map", "/dev/null", "valve"}),
        "done done ");
}

TEST(folders_are_made_only_on_request)
{
    const mapconv_options making = {.make_folders = true};
    make_inputs();
    assert_string_equal(OUTCOMES(NULL, {"a.map", "x/y/a.map"}), "cannot-write ");
    assert_string_equal(OUTCOMES(&making, {"a.map", "x/y/a.map"}), "done ");
    assert_string_equal(OUTCOMES(&making, {"a.map", "c.map"}, {"a.map", "b.map/x/a.map"}),
                        "cannot-write cannot-write ");
    assert_string_equal(names_in("."), "a.map b.map x ");
}

TEST(an_input_is_replaced_only_with_a_way_back_or_by_force)
{
    make_inputs();
    mapconv_options options = {.no_notes = true};
    assert_string_equal(OUTCOMES(&options, {"a.map", "./a.map", "quake"}), "no-way-back ");
    assert_string_equal(content_of("a.map").bytes, sample("room-quake2.map"));
    options.force = true;
    assert_string_equal(OUTCOMES(&options, {"a.map", "./a.map", "quake"}), "done ");
}

static bool until_half(void *context, double fraction)
{
    (void)context;
    return fraction < 0.5;
}

TEST(cancelling_ends_the_whole_run)
{
    make_inputs();
    assert_string_equal(OUTCOMES(&(mapconv_options){.on_progress = until_half}, {"a.map", "1.map"},
                                 {"a.map", "2.map"}, {"a.map", "3.map"}),
                        "done cancelled cancelled ");
    assert_string_equal(names_in("."), "1.map a.map b.map ");
}

TEST(no_job_replaces_a_texture_that_another_reads)
{
    make_file("hall.map", text_of(world_with(box_brush("wall 0 0 0 1 1"))));
    make_file("wall.map", text_of(world_with(box_brush("brick 0 0 0 1 1"))));
    make_file("hall.glb", text_of("old"));
    slice texture = image_file("png", 2, 2, 255, 255);
    make_file("wall.png", texture);
    assert_string_equal(OUTCOMES(NULL, {"hall.map", "hall.glb"}, {"wall.map", "wall.png", "glb"}),
                        "done replaces-input ");
    assert_string_equal(OUTCOMES(NULL, {"wall.map", "wall.png", "glb"}, {"hall.map", "hall.glb"}),
                        "replaces-input done ");
    assert_true(text_equal(content_of("wall.png"), texture));
    assert_true(text_starts(content_of("hall.glb"), "glTF"));
    assert_string_equal(names_in("."), "hall.glb hall.map wall.map wall.png ");
}

static bool save_meanwhile(void *context, double fraction)
{
    if (fraction > 0.5)
        make_file("b.map", text_of(context));
    return true;
}

TEST(a_save_that_is_made_meanwhile_is_kept)
{
    make_inputs();
    const mapconv_options saving = {.on_progress = save_meanwhile, .context = format("// saved")};
    assert_string_equal(OUTCOMES(&saving, {"b.map", "b.map", "valve", .report_path = "r"}),
                        "changed-meanwhile ");
    assert_string_equal(content_of("b.map").bytes, "// saved");
    assert_contains(content_of("r").bytes, "\"done\": false");
    assert_string_equal(names_in("."), "a.map b.map r ");
}

TEST(two_outputs_do_not_meet_through_a_link_to_nothing)
{
    make_inputs();
    assert_int_equal(symlink("2.map", "1.map"), 0);
    assert_string_equal(OUTCOMES(NULL, {"a.map", "1.map"}, {"b.map", "2.map"}),
                        "shared-output shared-output ");
    assert_null(content_of("2.map").bytes);
}

TEST(an_output_and_its_report_take_their_places_together)
{
    make_inputs();
    make_file("kept.map", text_of("old"));
    const char *const paths[] = {"missing/r.json", "/dev/full"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_string_equal(OUTCOMES(NULL, {"b.map", "kept.map", .report_path = paths[i]}),
                            "cannot-write ");
    assert_string_equal(content_of("kept.map").bytes, "old");
    assert_string_equal(names_in("."), "a.map b.map kept.map ");
}

TEST(a_report_replaces_only_a_report_or_nothing)
{
    make_inputs();
    make_file("r", text_of(""));
    assert_string_equal(OUTCOMES(NULL, {"b.map", "1.map", .report_path = "a.map"}),
                        "not-a-report ");
    assert_string_equal(content_of("a.map").bytes, sample("room-quake2.map"));
    assert_null(content_of("1.map").bytes);
    for (int again = 0; again < 2; again++)
        assert_string_equal(OUTCOMES(NULL, {"b.map", "1.map", .report_path = "r"}), "done ");
    assert_string_equal(
        OUTCOMES(&(mapconv_options){.force = true}, {"b.map", "1.map", .report_path = "a.map"}),
        "done ");
    assert_string_equal(content_of("a.map").bytes, content_of("r").bytes);
}

TEST(a_file_that_is_replaced_stays_packed_and_keeps_its_attributes)
{
    make_file("a.map",
              write_map(read_map(sample("room.map")), "quake", &(mapconv_options){.gzip = true}));
#ifdef __linux__
    bool has_attribute =
        setxattr("a.map", "user.author", "me", 2, 0) == 0; /* not every file system can */
#endif
    assert_string_equal(OUTCOMES(NULL, {"a.map", "a.map", "valve"}), "done ");
    assert_true(text_starts(content_of("a.map"), "\x1f\x8b"));
    assert_string_equal(read_bytes(content_of("a.map"), NULL)->format->name, "quake-valve");
#ifdef __linux__
    assert_int_equal(getxattr("a.map", "user.author", NULL, 0), has_attribute ? 2 : -1);
#endif
}

static bool write_count(mapconv_map *map, const mapconv_options *options, const mapconv_sink *sink,
                        mapconv_report *trouble)
{
    (void)options, (void)trouble;
    const char *count = format("%zu", map->entity_count);
    return sink->write(sink->context, count, strlen(count));
}

TEST(a_programs_own_format_is_chosen_by_its_extension)
{
    const mapconv_format only_read = {.name = "in", .extension = "count", .kind = MAPCONV_BRUSHES};
    const mapconv_format counting = {
        .name = "out", .extension = "count", .kind = MAPCONV_BRUSHES, .write = write_count};
    const mapconv_options options = {
        .formats = (const mapconv_format *const[]){&only_read, &counting, NULL}};
    make_file("a.map", text_of(format("%s%s", world_with(""), entity_of("light", ""))));
    assert_string_equal(OUTCOMES(&options, {"a.map", "a.count"}, {"a.map", "a.xml"}), "done done ");
    assert_string_equal(content_of("a.count").bytes, "2");
    assert_contains(content_of("a.xml").bytes, "<?xml");
}

TEST(a_port_that_replaces_its_original_keeps_it)
{
    static const char *const targets[] = {"quake2-valve", "halflife", "quake3", "quake2"};
    make_inputs();
    const char *original = NULL;
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        original = i == 1 ? content_of("a.map").bytes : original;
        if (i == 3)
            make_file("a.map", text_of(as_saved(content_of("a.map").bytes)));
        mapconv_job job = {"a.map", "a.map", targets[i]};
        assert_int_equal(mapconv_run(&job, 1, NULL), 1);
        mapconv_report_free(&report);
        report = job.report;
        assert_int_equal(message("original-kept") != NULL, i == 1);
    }
    assert_contains(message("original")->text, ".orig': brushes");
    assert_string_equal(content_of("a.map").bytes, convert(original, "quake2"));
}

RUN_TESTS(IN_FOLDER(one_bad_job_does_not_stop_the_rest),
          IN_FOLDER(nothing_is_written_if_outputs_clash),
          IN_FOLDER(folders_are_made_only_on_request),
          IN_FOLDER(an_input_is_replaced_only_with_a_way_back_or_by_force),
          IN_FOLDER(cancelling_ends_the_whole_run),
          IN_FOLDER(no_job_replaces_a_texture_that_another_reads),
          IN_FOLDER(a_save_that_is_made_meanwhile_is_kept),
          IN_FOLDER(two_outputs_do_not_meet_through_a_link_to_nothing),
          IN_FOLDER(an_output_and_its_report_take_their_places_together),
          IN_FOLDER(a_report_replaces_only_a_report_or_nothing),
          IN_FOLDER(a_file_that_is_replaced_stays_packed_and_keeps_its_attributes),
          IN_FOLDER(a_programs_own_format_is_chosen_by_its_extension),
          IN_FOLDER(a_port_that_replaces_its_original_keeps_it))
