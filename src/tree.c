#include "tree.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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

/* In full, so that no ".." leads out of the output's folder. NULL if there is no such folder. */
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

/* The length of the folders that both start with, up to `most`. */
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

/* `branch` is empty, or starts with a separator. Or it starts with a drive, which becomes a folder.
 */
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

bool keep_tree_if_needed(job *jobs, size_t count, const char *folder)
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
