/* Runs each of a test's calls short of memory, before it lets the call through.
 *
 * Only an allocation that is reached through some new place in the code is made to fail, so this is
 * quick, and yet each place meets a failure. The call must then say that memory has run out, or
 * give just what it gives with all that it wants. */
#include "base/array.h"
#include "base/hash.h"
#include "failing.h"
#include "support.h"

#include <execinfo.h>
#include <limits.h>

enum {
    LARGEST_INPUT = 40000, /* a larger one only repeats itself */
    DEEPEST_CALL = 48,
    PLACE_SLOTS = 1 << 16,
    MOST_TRIALS = 4096,
};

typedef struct trial {
    bool (*act)(struct trial *r);
    slice input;
    mapconv_map *map;
    const mapconv_map *first, *second;
    const mapconv_format *format;
    mapconv_options options;
    mapconv_report report;
    uint64_t result; /* a hash of it */
} trial;

static long trials[MOST_TRIALS]; /* which allocations are to fail, from 1 */
static size_t trial_count;
static int outer_calls; /* those of the test itself, which are of no interest */

static bool is_new_place(const void *place)
{
    static const void *seen[PLACE_SLOTS];
    size_t slot = hash_word(0, (uintptr_t)place) % PLACE_SLOTS;
    while (seen[slot] && seen[slot] != place)
        slot = (slot + 1) % PLACE_SLOTS;
    bool is_new = !seen[slot];
    seen[slot] = place;
    return is_new;
}

static void note_if_new(void)
{
    void *calls[DEEPEST_CALL];
    bool is_new = false;
    for (int i = backtrace(calls, DEEPEST_CALL) - outer_calls; i > 0; i--)
        is_new |= is_new_place(calls[i - 1]);
    if (is_new && trial_count < MOST_TRIALS)
        trials[trial_count++] = LONG_MAX - allocations_left + 1;
}

/* Returns the code of its error, or "". */
static const char *attempt(trial *r, long failing)
{
    mapconv_report_free(&r->report);
    r->result = 0;
    allocations_left = failing;
    bool ok = r->act(r);
    allocations_left = 0;
    return ok ? "" : r->report.error->code;
}

static bool is_built_in(const mapconv_format *format)
{
    return !format || (format->name && mapconv_find_format(format->name) == format);
}

static void run_trials(trial *r, const mapconv_options *options)
{
    r->options = options ? *options : (mapconv_options){0};
    if (memory_is_tight || r->input.length > LARGEST_INPUT || r->options.threads > 1 ||
        r->options.formats || r->options.on_progress || !is_built_in(r->options.from))
        return;
    outer_calls = backtrace((void *[DEEPEST_CALL]){0}, DEEPEST_CALL);
    memory_is_tight = true;
    trial_count = 0;
    on_allocation = note_if_new;
    const char *usual = attempt(r, LONG_MAX);
    on_allocation = NULL;
    uint64_t result = r->result;
    for (size_t i = 0; i < trial_count; i++) {
        const char *code = attempt(r, trials[i]);
        if (strcmp(code, "out-of-memory") != 0 &&
            (strcmp(code, usual) != 0 || (!*usual && r->result != result)))
            fail_msg("without allocation %ld the call gives '%s'", trials[i],
                     *code ? r->report.error->text : "another result");
    }
    memory_is_tight = false;
    mapconv_report_free(&r->report);
}

static bool take_bytes(void *context, const char *bytes, size_t length)
{
    trial *r = context;
    for (size_t i = 0; i < length; i++)
        r->result = hash_word(r->result, (unsigned char)bytes[i]);
    return true;
}

static bool take_file(void *context, const char *name, mapconv_text bytes)
{
    return take_bytes(context, name, strlen(name)) &&
           take_bytes(context, bytes.bytes, bytes.length);
}

static bool act_read(trial *r)
{
    mapconv_map *map = mapconv_read(r->input.bytes, r->input.length, &r->options, &r->report);
    for (size_t i = 0; map && i < map->entity_count; i++)
        r->result = hash_word(hash_word(r->result, map->entities[i].pair_count),
                              map->entities[i].brush_count);
    mapconv_free(map);
    return map != NULL;
}

static bool act_write(trial *r)
{
    mapconv_options options = r->options;
    options.keep_map = true;
    options.on_side_file = take_file;
    options.context = r;
    return mapconv_write(r->map, r->format, &options, &(mapconv_sink){take_bytes, r}, &r->report);
}

static bool act_check(trial *r)
{
    bool ok = mapconv_check(r->first, &r->options, &r->report);
    r->result = r->report.message_count;
    return ok;
}

static bool act_compare(trial *r)
{
    mapconv_diff *diff = mapconv_compare(r->first, r->second, &r->options, &r->report);
    r->result = diff ? diff->change_count : 0;
    mapconv_diff_free(diff);
    return diff != NULL;
}

static void try_writing(mapconv_map *map, const mapconv_format *format,
                        const mapconv_options *options)
{
    if (map && format && is_built_in(format) && is_built_in(map->format) &&
        strcmp(format->name, "png") != 0)
        run_trials(&(trial){act_write, map->source, map, .format = format}, options);
}

WRAPPED(mapconv_map *, mapconv_read, const void *bytes, size_t length,
        const mapconv_options *options, mapconv_report *r)
{
    run_trials(&(trial){act_read, {bytes, length}}, options);
    return REAL(mapconv_read)(bytes, length, options, r);
}

WRAPPED(bool, mapconv_write, mapconv_map *map, const mapconv_format *format,
        const mapconv_options *options, const mapconv_sink *sink, mapconv_report *r)
{
    try_writing(map, format, options);
    return REAL(mapconv_write)(map, format, options, sink, r);
}

WRAPPED(bool, mapconv_save, mapconv_map *map, const char *path, const mapconv_format *format,
        const mapconv_options *options, mapconv_report *r)
{
    try_writing(map, format, options);
    return REAL(mapconv_save)(map, path, format, options, r);
}

WRAPPED(bool, mapconv_check, const mapconv_map *map, const mapconv_options *options,
        mapconv_report *r)
{
    if (map)
        run_trials(&(trial){act_check, map->source, .first = map}, options);
    return REAL(mapconv_check)(map, options, r);
}

WRAPPED(mapconv_diff *, mapconv_compare, const mapconv_map *first, const mapconv_map *second,
        const mapconv_options *options, mapconv_report *r)
{
    if (first && second)
        run_trials(&(trial){act_compare, first->source, .first = first, .second = second}, options);
    return REAL(mapconv_compare)(first, second, options, r);
}
