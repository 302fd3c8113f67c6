/* Converting many files, into a folder or in place. Every output is named before any is written. */
#include "convert.h"
#include "messages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* ---- Keeping apart outputs that have one name ------------------------------------------------ */

static int compare_outputs(const void *a, const void *b)
{
    return strcasecmp(((const job *)a)->output.file, ((const job *)b)->output.file);
}

static bool find_repeats(const job *jobs, size_t count, bool *repeats)
{
    job *sorted = malloc(count * sizeof *sorted);
    if (!sorted)
        return false;
    qsort(memcpy(sorted, jobs, count * sizeof *sorted), count, sizeof *sorted, compare_outputs);
    for (size_t i = 1; i < count; i++)
        *repeats |= compare_outputs(&sorted[i - 1], &sorted[i]) == 0;
    free(sorted);
    return true;
}

/* The file's folder as a full path, so that no ".." leads out of the output's folder. NULL if there
 * is no such folder. */
static char *folder_of(const char *file)
{
    size_t length = (size_t)(file_name_of(file) - file);
    char *typed = malloc(length + sizeof ".");
    if (!typed)
        return NULL;
    snprintf(typed, length + sizeof ".", "%.*s.", (int)length, file);
    char *full = full_path(typed);
    free(typed);
    return full;
}

static bool ends_a_name(char c)
{
    return !c || is_separator(c);
}

/* The length of the folders that both paths start with, up to `most`. */
static size_t shared_length(const char *a, const char *b, size_t most)
{
    size_t shared = 0;
    for (size_t i = 0; i <= most; i++) {
        shared = ends_a_name(a[i]) && ends_a_name(b[i]) ? i : shared;
        if (!a[i] || a[i] != b[i])
            break;
    }
    return shared;
}

/* Moves a job's output into `branch` under the folder. `branch` is empty, or starts with a
 * separator, or starts with a drive, which becomes a folder. */
static bool move_output(job *j, const char *folder, char *branch)
{
    if (!ends_a_name(*branch)) {
        branch[1] = branch[0];
        branch[0] = '/';
    }
    size_t size = strlen(folder) + strlen(branch) + 1;
    char *joined = malloc(size);
    if (!joined)
        return false;
    snprintf(joined, size, "%s%s", folder,
             branch + (*branch && is_separator(folder[strlen(folder) - 1])));
    path moved = path_in(joined, j->output.file, NULL);
    free(joined);
    path_free(&j->output);
    j->output = moved;
    return moved.file != NULL;
}

static bool keep_tree(job *jobs, size_t count, const char *folder, char **folders)
{
    const char *first = NULL;
    size_t shared = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        folders[i] = folder_of(jobs[i].input.file);
        first = first ? first : folders[i];
        shared = folders[i] ? shared_length(first, folders[i], shared) : shared;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = !folders[i] || move_output(&jobs[i], folder, folders[i] + shared);
    return ok;
}

/* If two jobs would write one file in `folder`, gives every output the folders of its input, as far
 * as the inputs do not all share those. False when memory has run out. */
static bool keep_tree_if_needed(job *jobs, size_t count, const char *folder)
{
    bool repeats = false;
    if (!find_repeats(jobs, count, &repeats))
        return false;
    if (!repeats)
        return true;
    char **folders = calloc(count, sizeof *folders);
    bool ok = folders && keep_tree(jobs, count, folder, folders);
    for (size_t i = 0; folders && i < count; i++)
        free(folders[i]);
    free(folders);
    return ok;
}

/* ---- Planning the jobs ----------------------------------------------------------------------- */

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
