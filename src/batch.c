/* Converting many files: into a folder, or in place. All is planned before any is written. */
#include "convert.h"
#include "messages.h"
#include "tree.h"

#include <stdlib.h>
#include <string.h>

enum {
    SUFFIX_SIZE = 16
};

/* Gives the end that the output's name needs, and returns whether the input's name has it. */
static bool find_suffix(const command *c, const job *j, char suffix[SUFFIX_SIZE])
{
    const char *file = j->input.file;
    const char *extension = target_extension(j->target);
    const mapconv_format *format = mapconv_format_of_path(file);
    snprintf(suffix, SUFFIX_SIZE, "%s%s", extension, c->options.gzip ? ".gz" : "");
    return format && strcmp(format->extension, extension) == 0 &&
           (!c->options.gzip || length_without(file, strlen(file), ".gz") < strlen(file));
}

static bool plan_in_place(const command *c, job *j)
{
    char suffix[SUFFIX_SIZE];
    j->output = (path){j->input.file, j->input.shown, NULL};
    return !mapconv_format_of_path(j->input.file) || find_suffix(c, j, suffix) ||
           usage_error("--in-place would put a .%s file under the name '%s'; use -d FOLDER", suffix,
                       PRINTABLE(j->input.shown));
}

static bool plan_in_folder(const command *c, job *j)
{
    char suffix[SUFFIX_SIZE];
    j->output = path_in(c->folder, j->input.file, find_suffix(c, j, suffix) ? NULL : suffix);
    return j->output.file || out_of_memory();
}

static bool plan(const command *c, const char *typed, job *j)
{
    j->input = input_path(typed);
    if (!j->input.file)
        return usage_error("standard input has no name for -d or --in-place to use");
    j->target = target_name(c, &j->input);
    return j->target && (c->in_place ? plan_in_place(c, j) : plan_in_folder(c, j));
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
    ok = ok &&
         (!c->folder || keep_tree_if_needed(jobs, c->input_count, c->folder) || out_of_memory());
    status result = ok ? run_jobs(c, jobs, c->input_count) : STATUS_TROUBLE;
    for (size_t i = 0; i < c->input_count; i++) {
        path_free(&jobs[i].input);
        path_free(&jobs[i].output);
    }
    free(jobs);
    return result;
}
