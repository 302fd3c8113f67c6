/* Many files in one call. */
#include "base/array.h"
#include "textures/files.h"

#include <unistd.h>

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

RUN_TESTS(IN_FOLDER(one_bad_job_does_not_stop_the_rest),
          IN_FOLDER(nothing_is_written_if_outputs_clash),
          IN_FOLDER(folders_are_made_only_on_request),
          IN_FOLDER(an_input_is_replaced_only_with_a_way_back_or_by_force),
          IN_FOLDER(cancelling_ends_the_whole_run))
