/* Threads change nothing but the time. */
#include "base/array.h"
#include "base/parallel.h"
#include "textures/files.h"

#include <unistd.h>

typedef struct squares {
    size_t of_slot[MOST_THREADS * SLOTS_OF_A_THREAD];
    size_t finished, last;
} squares;

static void square(void *context, size_t item, size_t slot)
{
    ((squares *)context)->of_slot[slot] = item * item;
}

static bool take_square(void *context, size_t item, size_t slot)
{
    squares *s = context;
    assert_int_equal(item, s->finished++);
    assert_int_equal(s->of_slot[slot], item * item);
    return item != s->last;
}

TEST(items_are_finished_in_order_until_one_says_no)
{
    static const unsigned counts[] = {0, 1, 2, 7, 1000};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        squares all = {.last = SIZE_MAX};
        squares some = {.last = 300};
        assert_true(parallel_for(counts[i], &(loop){500, &all, square, take_square}) &&
                    all.finished == 500);
        assert_false(parallel_for(counts[i], &(loop){500, &some, square, take_square}));
        assert_int_equal(some.finished, 301);
    }
}

/* Over 2 MiB, with `odd` in place of a brush now and then. */
static slice large_level(const char *odd)
{
    output out = {0};
    const char *plain[] = {box_brush("a 0 0 0 1 1"),
                           format("// b\r\n%s", box_brush("b 1 2 30 1 1"))};
    put(&out, "{\n\"classname\" \"worldspawn\"\n");
    for (size_t i = 1; i < 9000; i++)
        put(&out, i % 2999 ? plain[i % 7 == 0] : odd);
    put(&out, "}\n");
    return kept_text(&out);
}

static const char *outcome(slice level, const char *target, unsigned threads)
{
    const mapconv_options options = {.threads = threads};
    output out = {0};
    const mapconv_sink sink = output_as_sink(&out);
    mapconv_report said = {.verbose = true};
    mapconv_map *map = mapconv_read(level.bytes, level.length, &options, &said);
    if (map && mapconv_write(map, mapconv_target(map, target), &options, &sink, &said))
        put_count(&out, map->entities[map->entity_count - 1].close.line);
    assert_true(mapconv_report_json(&said, "in", "out", &sink, NULL));
    mapconv_free(map);
    mapconv_report_free(&said);
    return kept_text(&out).bytes;
}

TEST(a_large_map_gives_the_same_text_and_messages)
{
    const char *const odds[] = {"}\n{\n\"classname\" \"func_wall\"\n",
                                "/*\n}\n{\n( */",
                                box_brush("c 0,5 0 0 1 1"),
                                replaced(box_brush("d 0 0 0 1 1"), "{\n", "{\n//mapconv looks\n"),
                                box_brush("e 0 O 0 1 1"),
                                "{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) open 0 0 0 1 1 }"};
    for (size_t i = 0; i < COUNT_OF(odds); i++) {
        slice level = large_level(odds[i]);
        const char *const targets[] = {i % 5 ? "valve" : "wed", "xml"};
        for (size_t k = 0; k < COUNT_OF(targets); k++)
            assert_true(strcmp(outcome(level, targets[k], 1), outcome(level, targets[k], 3)) == 0);
    }
}

static void note_done(void *context, mapconv_job *job)
{
    put(context, job->input);
    assert_true(mapconv_report_json(&job->report, "", "",
                                    &(mapconv_sink){output_as_sink(context).write, context}, NULL));
    put_text(context, content_of(job->output));
    unlink(job->output);
    mapconv_report_free(&job->report);
}

static const char *batch(const char *target, unsigned threads)
{
    mapconv_job jobs[24] = {0};
    output log = {0};
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        jobs[i] = (mapconv_job){format("in/%zu.map", i), format("out/%zu.%s", i, target), target};
        make_file(jobs[i].input,
                  text_of(i == 5 ? "{" : sample(i % 3 ? "room-valve.map" : "room-quake3.map")));
    }
    const mapconv_options options = {
        .threads = threads, .make_folders = true, .on_job_done = note_done, .context = &log};
    assert_int_equal(mapconv_run(jobs, COUNT_OF(jobs), &options), COUNT_OF(jobs) - 1);
    return kept_text(&log).bytes;
}

TEST(a_batch_gives_the_same_files_and_messages_in_order)
{
    static const char *const targets[] = {"map", "wmp", "xml", "glb", "obj"};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        assert_string_equal(batch(targets[i], 4), batch(targets[i], 1));
}

TEST(a_large_map_with_crlf_gives_the_same_text)
{
    output out = {0};
    for (slice rest = large_level("{\n}\n"); rest.length;) {
        put_text(&out, text_take_line(&rest));
        put(&out, "\r\n");
    }
    slice level = kept_text(&out);
    assert_true(strcmp(outcome(level, "valve", 1), outcome(level, "valve", 3)) == 0);
}

RUN_TESTS(IN_FOLDER(items_are_finished_in_order_until_one_says_no),
          IN_FOLDER(a_large_map_gives_the_same_text_and_messages),
          IN_FOLDER(a_batch_gives_the_same_files_and_messages_in_order),
          IN_FOLDER(a_large_map_with_crlf_gives_the_same_text))
