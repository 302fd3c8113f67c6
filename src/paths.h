/* File names as people type them. */
#ifndef SRC_PATHS_H
#define SRC_PATHS_H

#include <stdbool.h>

typedef struct path {
    const char *file;  /* NULL for standard input or output */
    const char *shown; /* in messages */
    char *owned;
} path;

/* A POSIX shell turns an unquoted out.$$m into out.4711m. These turn it back, and say so; for an
 * input, only if there is no such file. `typed` may be NULL for standard output. */
path input_path(const char *typed);
path output_path(const char *typed);

void path_free(path *p);

/* Whether both exist and are one file, under whatever names. A NULL `a` is standard input. */
bool same_file(const char *a, const char *b);

#endif
