/* Handing jobs to mapconv_run, and turning its callbacks into progress, messages and an exit
 * status. */
#include "convert.h"

#include "messages.h"
#include "signals.h"
#include "terminal.h"

#include <stdlib.h>
#include <string.h>

/* "map" leaves the dialect to the input. */
const char *target_name(const command *c, const path *output)
{
    if (c->target)
        return c->target;
    const mapconv_format *format = output->file ? mapconv_format_of_path(output->file) : NULL;
    if (format)
        return strcmp(format->extension, "map") == 0 ? "map" : format->name;
    if (output->file)
        usage_error("the extension of '%s' names no format; add -t FORMAT",
                    PRINTABLE(output->file));
    else
        usage_error("expected -o FILE or -t FORMAT, to say what to make");
    return NULL;
}

const char *target_extension(const char *target)
{
    const mapconv_format *format = mapconv_find_format(target);
    return format ? format->extension : "map";
}

static bool report_has_own_file(const char *report, const path *input, const path *output)
{
    bool shared =
        report &&
        (same_file(input->file, report) ||
         (output->file ? strcmp(output->file, report) == 0 || same_file(output->file, report)
                       : strcmp(report, "-") == 0));
    return !shared || usage_error("--report needs a file of its own");
}

static bool failed_with(const mapconv_report *report, const char *code)
{
    return report->error && strcmp(report->error->code, code) == 0;
}

/* The state that mapconv_run's callbacks share. */
typedef struct watcher {
    const command *command;
    const job *jobs;
    size_t count, finished;
    mapconv_options options;
    bool shows_progress;
    status result;
} watcher;

static void show_job(const watcher *w)
{
    if (w->shows_progress && w->finished < w->count)
        progress_show(w->finished, w->count, &w->jobs[w->finished].input);
}

static bool on_progress(void *context, double fraction)
{
    const watcher *w = context;
    return progress_advance(NULL, fraction * (double)w->count - (double)w->finished);
}

static status tell_outcome(const watcher *w, const job *j, const mapconv_report *report)
{
    const command *c = w->command;
    status result = !report->error                  ? STATUS_DONE
                    : failed_with(report, "strict") ? STATUS_NO
                                                    : STATUS_TROUBLE;
    if (!print_outcome(c, j->input.shown, j->output.shown, report))
        result = STATUS_TROUBLE;
    if (failed_with(report, "no-way-back") && !c->json)
        print_message(j->input.shown,
                      &(mapconv_message){.code = "no-way-back",
                                         .text = "write to another file, or add --force to "
                                                 "replace this one all the same"});
    for (size_t i = 0; i < report->message_count; i++)
        result = report->messages[i].severity == MAPCONV_ERROR ? STATUS_TROUBLE : result;
    return result;
}

static void on_job_done(void *context, mapconv_job *done)
{
    watcher *w = context;
    progress_clear();
    w->result = worse(w->result, tell_outcome(w, &w->jobs[w->finished++], &done->report));
    mapconv_report_free(&done->report);
    show_job(w);
}

/* Prints why mapconv_run began no job. */
static void tell_refusal(const mapconv_report *report)
{
    progress_clear();
    if (failed_with(report, "shared-output") || failed_with(report, "replaces-input"))
        usage_error("%s", report->error->text);
    else
        print_report("mapconv", report);
}

status run_jobs(const command *c, const job *jobs, size_t count)
{
    mapconv_job *list = calloc(count, sizeof *list);
    if (!list) {
        out_of_memory();
        return STATUS_TROUBLE;
    }
    for (size_t i = 0; i < count; i++)
        list[i] = (mapconv_job){jobs[i].input.file,
                                jobs[i].output.file,
                                jobs[i].target,
                                {.verbose = c->verbose},
                                c->report_path};
    watcher w = {c, jobs, count, 0, c->options, jobs->output.file || !is_terminal(stdout)};
    w.options.make_folders = c->folder != NULL;
    w.options.on_temporary = note_temporary;
    w.options.on_progress = is_terminal(stderr) ? on_progress : NULL;
    w.options.on_job_done = on_job_done;
    w.options.context = &w;
    show_job(&w);
    size_t done = mapconv_run(list, count, &w.options);
    if (!w.finished)
        tell_refusal(&list->report);
    else if (c->folder || c->in_place)
        print_summary("%zu of %zu file%s converted", done, count, plural(count));
    for (size_t i = 0; i < count; i++)
        mapconv_report_free(&list[i].report);
    free(list);
    return w.finished ? w.result : STATUS_TROUBLE;
}

static bool suits_standard_output(const command *c, const job *j)
{
    const char *extension = target_extension(j->target);
    bool binary = c->options.gzip || strcmp(extension, "glb") == 0 || strcmp(extension, "png") == 0;
    if (c->json && (!j->output.file || (c->report_path && strcmp(c->report_path, "-") == 0)))
        return usage_error("--json needs standard output to itself; add -o FILE");
    return j->output.file || !binary || !is_terminal(stdout) ||
           usage_error("%s is binary, which would garble the terminal; add -o FILE, or a pipe",
                       j->target);
}

status run_convert(const command *c)
{
    job j = {.input = input_path(c->inputs[0])};
    j.output = output_path(c->output);
    j.target = target_name(c, &j.output);
    bool ok = j.target && report_has_own_file(c->report_path, &j.input, &j.output) &&
              suits_standard_output(c, &j);
    status result = ok ? run_jobs(c, &j, 1) : STATUS_TROUBLE;
    path_free(&j.input);
    path_free(&j.output);
    return result;
}
