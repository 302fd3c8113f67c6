/* Many files in one call. */
#include "base/call.h"
#include "base/identity.h"
#include "clashes.h"
#include "formats/map/dialects.h"
#include "formats/table.h"

#include <errno.h>

static bool make_folders(const mapconv_job *jobs, size_t count, mapconv_report *report)
{
    for (size_t i = 0; i < count; i++) {
        const char *path = jobs[i].output;
        if (path && !make_folders_for(path))
            return errno != ENOMEM && report_fail(report, NOWHERE, "cannot-write",
                                                  "cannot make the folder for '%s': %s",
                                                  SHOWN_PATH(path), strerror(errno));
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

static bool run_job(const mapconv_job *job, const mapconv_options *given, mapconv_report *report)
{
    mapconv_options options = *given;
    options.reversible |= !options.force && replaces_its_input(job);
    options.keep_map = false;
    call_stage(report, 0.35);
    mapconv_map *map = mapconv_load(job->input, &options, report);
    const mapconv_format *target = map ? target_of(job, map, &options, report) : NULL;
    call_stage(report, 1);
    bool ok = target && mapconv_save(map, job->output, target, &options, report);
    mapconv_free(map);
    return ok;
}

/* Gives the jobs that are not begun the reason. */
static void refuse_all(mapconv_job *jobs, size_t count, const char *code, const char *text)
{
    for (size_t i = 0; i < count; i++) {
        call c;
        call_end(&c, report_fail(call_begin(&c, &jobs[i].report, NULL), NOWHERE, code, "%s", text));
    }
}

static bool plan(mapconv_job *jobs, size_t count, const mapconv_options *options)
{
    mapconv_report trouble = {0};
    bool ok = report_outcome(
        &trouble, jobs_are_apart(jobs, count, &trouble) &&
                      (!options || !options->make_folders || make_folders(jobs, count, &trouble)));
    if (!ok)
        refuse_all(jobs, count, trouble.error->code, trouble.error->text);
    mapconv_report_free(&trouble);
    return ok;
}

size_t mapconv_run(mapconv_job *jobs, size_t count, const mapconv_options *options)
{
    size_t done = 0;
    if (!jobs || !plan(jobs, count, options))
        return 0;
    for (size_t i = 0; i < count; i++) {
        call c;
        mapconv_report *report = call_begin(&c, &jobs[i].report, options);
        call_share(&c, i, count);
        bool ok = call_end(&c, run_job(&jobs[i], c.options, report));
        bool cancelled = !ok && strcmp(report->error->code, "cancelled") == 0;
        done += ok;
        if (cancelled)
            refuse_all(jobs + i + 1, count - i - 1, report->error->code, report->error->text);
        if (c.options->on_job_done)
            c.options->on_job_done(c.options->context, &jobs[i]);
        if (cancelled)
            break;
    }
    return done;
}
