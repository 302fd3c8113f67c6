/* Converting many files: into a folder, or in place. All is planned before any is written. */
#include "clashes.h"
#include "messages.h"
#include "terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool is_named_for(const char *file, const char *extension)
{
    const mapconv_format *format = mapconv_format_of_path(file);
    return format && strcmp(format->extension, extension) == 0;
}

static bool plan_in_place(job *j)
{
    const char *extension = target_extension(j->target);
    j->output = (path){j->input.file, j->input.shown, NULL};
    return !mapconv_format_of_path(j->input.file) || is_named_for(j->input.file, extension) ||
           usage_error("--in-place would put a .%s file under the name '%s'; use -d FOLDER",
                       extension, PRINTABLE(j->input.shown));
}

static bool plan_in_folder(job *j, const char *folder)
{
    const char *extension = target_extension(j->target);
    j->output =
        path_in(folder, j->input.file, is_named_for(j->input.file, extension) ? NULL : extension);
    return j->output.file || out_of_memory();
}

static bool plan(const command *c, const char *typed, job *j)
{
    j->input = input_path(typed);
    if (!j->input.file)
        return usage_error("standard input has no name for -d or --in-place to use");
    j->target = target_name(c, &j->input);
    return j->target && (c->in_place ? plan_in_place(j) : plan_in_folder(j, c->folder));
}

static bool prepare_folder(const char *folder)
{
    if (!folder || make_folders(folder))
        return true;
    char text[PRINTABLE_SIZE];
    snprintf(text, sizeof text, "cannot make the folder: %s", strerror(errno));
    print_message(folder, &(mapconv_message){
                              .severity = MAPCONV_ERROR, .code = "cannot-write", .text = text});
    return false;
}

static status run_jobs(const command *c, const job *jobs)
{
    status result = STATUS_DONE;
    size_t done = 0;
    for (size_t i = 0; i < c->input_count; i++) {
        progress_show(i, c->input_count, &jobs[i].input);
        status outcome = run_job(c, &jobs[i]);
        done += outcome == STATUS_DONE;
        result = worse(result, outcome);
    }
    print_summary("%zu of %zu file%s converted", done, c->input_count, plural(c->input_count));
    return result;
}

status run_batch(const command *c)
{
    job *jobs = calloc(c->input_count, sizeof *jobs);
    if (!jobs) {
        out_of_memory();
        return STATUS_TROUBLE;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < c->input_count; i++)
        ok = plan(c, c->inputs[i], &jobs[i]);
    ok = ok && jobs_are_apart(jobs, c->input_count, c->in_place) && prepare_folder(c->folder);
    status result = ok ? run_jobs(c, jobs) : STATUS_TROUBLE;
    for (size_t i = 0; i < c->input_count; i++) {
        path_free(&jobs[i].input);
        path_free(&jobs[i].output);
    }
    free(jobs);
    return result;
}
