/* Many files in one call. */
#include "base/call.h"
#include "base/gzip.h"
#include "base/identity.h"
#include "clashes.h"
#include "convert/original/original.h"
#include "formats/map/dialects.h"
#include "formats/table.h"
#include "model/original.h"
#include "report_file.h"
#include "writing.h"

static bool make_folders(const mapconv_job *jobs, size_t count, mapconv_report *report)
{
    for (size_t i = 0; i < count; i++) {
        if (jobs[i].output && !make_folders_or_fail(jobs[i].output, NULL, report))
            return false;
    }
    return true;
}

/* A path that ends in .map leaves the dialect to the input. */
static const mapconv_format *target_of(const mapconv_job *job, const mapconv_map *map,
                                       const mapconv_options *options, mapconv_report *report)
{
    const mapconv_format *format = job->target ? own_format_named(options, text_of(job->target))
                                               : format_of_path(job->output, options);
    if (job->target ? !format : is_dialect(format))
        format = mapconv_target(map, job->target ? job->target : "map");
    if (!format && job->target)
        report_fail(report, NOWHERE, "unknown-format", "expected a format, found '%s'",
                    SHOWN(text_of(job->target)));
    else if (!format)
        report_fail(report, NOWHERE, "unknown-format",
                    "the output's name tells no format; give the job a target");
    return format;
}

static bool replaces_its_input(const mapconv_job *job)
{
    mapconv_identity from;
    mapconv_identity to;
    if (!job->output)
        return false;
    if (job->input)
        return is_same_file(job->input, job->output) && is_regular_file(job->output);
    return mapconv_identify_file(NULL, &from) && mapconv_identify_file(job->output, &to) &&
           text_equal(BYTES_OF(from), BYTES_OF(to));
}

/* A job whose files are written, but have not taken their places. */
typedef struct staged_job {
    mapconv_job *job;
    file_range files;
    uint64_t stamp; /* of the input that it replaces, when that was read; or 0 */
} staged_job;

typedef struct run {
    const mapconv_options *options;
    ledger ledger;
    staged_job *waiting; /* with room for all */
    size_t waiting_count, done;
    bool reads_originals;
} run;

/* The original of a $$M is all that tells its home, and so what "map" means. */
static const mapconv_format *choose_target(const mapconv_job *job, mapconv_map *map,
                                           const mapconv_options *options, mapconv_report *report)
{
    const mapconv_format *target = target_of(job, map, options, report);
    if (!target || !options->original)
        return target;
    return take_original(map, target, options, report) ? target_of(job, map, options, report)
                                                       : NULL;
}

/* The report's file is one more. The result is from malloc. */
static const char **other_outputs_of(const mapconv_job *job, const mapconv_options *options)
{
    size_t count = 0;
    while (options->other_outputs && options->other_outputs[count])
        count++;
    const char **others = calloc(count + 2, sizeof *others);
    for (size_t i = 0; others && i <= count; i++)
        others[i] = i < count ? options->other_outputs[i] : report_file_of(job);
    return others;
}

static bool stage_job(run *r, staged_job *staged, mapconv_report *report)
{
    const mapconv_job *job = staged->job;
    const char **others = other_outputs_of(job, r->options);
    bool in_place = replaces_its_input(job);
    mapconv_options options = *r->options;
    options.reversible |= !options.force && in_place;
    options.keep_map = false;
    options.other_outputs = others;
    staged->stamp = in_place ? system_stamp(job->output) : 0;
    call_stage(report, 0.35);
    mapconv_map *map = others ? mapconv_load(job->input, &options, report) : NULL;
    options.gzip |= map && in_place && map->store->was_packed;
    const mapconv_format *target = map ? choose_target(job, map, &options, report) : NULL;
    call_stage(report, 1);
    bool ok = target && stage_map(map, job->output, target, &options, &r->ledger, report);
    mapconv_free(map);
    free(others);
    return ok;
}

/* Its key is among the first entity's. */
static bool may_need_original(const char *input)
{
    char head[16 << 10];
    size_t length = input && is_regular_file(input) ? read_head(input, head, sizeof head) : 0;
    return text_contains_like((slice){head, length}, "\"" KEY_ORIGINAL "\"");
}

/* A later job may read textures from any file but a map, and its original from a map. */
static bool must_wait(const run *r, file_range files)
{
    for (size_t i = files.first; i < files.end; i++) {
        const file_writer *file = &r->ledger.waiting.items[i];
        const mapconv_format *format = mapconv_format_of_path(file->target);
        if (file->replaces && file->target &&
            (r->reads_originals || !format || format->kind == MAPCONV_EXPORT))
            return true;
    }
    return false;
}

static bool place(run *r, const staged_job *staged)
{
    mapconv_report *report = &staged->job->report;
    if (staged->stamp && staged->stamp != system_stamp(staged->job->output))
        return report_fail(
            report, NOWHERE, "changed-meanwhile",
            "it was saved again while it was being converted, so it has been left as it is");
    return ledger_place(&r->ledger, staged->files, report);
}

/* The report is written first, so that no output is replaced if it cannot be. */
static void finish(run *r, const staged_job *staged)
{
    mapconv_job *job = staged->job;
    mapconv_report *report = &job->report;
    file_writer file;
    bool ok = !report->error && ledger_spares_all(&r->ledger, staged->files, report) &&
              ledger_spares(&r->ledger, report_file_of(job), report);
    bool reported = ok && job->report_path && stage_report(job, r->options, &file, report);
    ok = ok && (reported || !job->report_path) && place(r, staged) &&
         (!reported || file_place(&file, report));
    if (reported)
        file_release(&file);
    r->done += report_outcome(report, ok);
    if (!ok && job->report_path)
        save_report_of_failure(job, r->options);
    if (r->options->on_job_done)
        r->options->on_job_done(r->options->context, job);
}

static void finish_waiting(run *r)
{
    for (size_t i = 0; i < r->waiting_count; i++)
        finish(r, &r->waiting[i]);
    r->waiting_count = 0;
    ledger_release(&r->ledger, 0);
}

/* Gives the jobs that are not begun the reason. */
static void refuse_all(mapconv_job *jobs, size_t count, const mapconv_message *error)
{
    for (size_t i = 0; i < count; i++) {
        call c;
        call_end(&c, report_fail(call_begin(&c, &jobs[i].report, NULL), NOWHERE, error->code, "%s",
                                 error->text));
    }
}

static bool plan(run *r, mapconv_job *jobs, size_t count)
{
    mapconv_report trouble = {0};
    bool ok = r->waiting && jobs_are_apart(jobs, count, &trouble);
    for (size_t i = 1; ok && !r->reads_originals && i < count; i++)
        r->reads_originals = may_need_original(jobs[i].input);
    for (size_t i = 0; ok && !r->options->force && i < count; i++)
        ok = may_replace_report(&jobs[i], &trouble);
    if (!report_outcome(&trouble,
                        ok && (!r->options->make_folders || make_folders(jobs, count, &trouble))))
        refuse_all(jobs, count, trouble.error);
    ok = !trouble.error;
    mapconv_report_free(&trouble);
    return ok;
}

/* False if the run is cancelled. What later jobs would have read is then not known, so those that
 * wait fail too. */
static bool run_job(run *r, mapconv_job *jobs, size_t index, size_t count)
{
    staged_job *staged = &r->waiting[r->waiting_count++];
    *staged = (staged_job){&jobs[index], {r->ledger.waiting.count}};
    call c;
    mapconv_report *report = call_begin(&c, &jobs[index].report, r->options);
    call_share(&c, index, count);
    bool cancelled = !call_end(&c, stage_job(r, staged, report)) &&
                     strcmp(report->error->code, "cancelled") == 0;
    staged->files.end = r->ledger.waiting.count;
    for (size_t i = 0; cancelled && i < r->waiting_count; i++)
        report_fail(&r->waiting[i].job->report, NOWHERE, report->error->code, "%s",
                    report->error->text);
    if (cancelled)
        refuse_all(jobs + index + 1, count - index - 1, report->error);
    if (r->waiting_count == 1 && !must_wait(r, staged->files))
        finish_waiting(r);
    return !cancelled;
}

size_t mapconv_run(mapconv_job *jobs, size_t count, const mapconv_options *options)
{
    static const mapconv_options defaults = {0};
    staged_job *room = calloc(count + 1, sizeof *room);
    run r = {options ? options : &defaults, .waiting = room};
    bool goes_on = jobs && plan(&r, jobs, count);
    for (size_t i = 0; goes_on && i < count; i++)
        goes_on = run_job(&r, jobs, i, count);
    finish_waiting(&r);
    ledger_free(&r.ledger);
    free(room);
    return r.done;
}
