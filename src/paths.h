/* File names as people type them. */
#ifndef SRC_PATHS_H
#define SRC_PATHS_H

#include "mapconv.h"
#include "system.h"

typedef struct path {
    const char *file;  /* NULL for standard input or output */
    const char *shown; /* the name in messages */
    char *owned;
} path;

/* A POSIX shell turns an unquoted out.$$m into out.4711m. input_path and output_path turn it back,
 * and say so; for an input, only if there is no such file. `typed` may be NULL for standard
 * output. */
path input_path(const char *typed);
path output_path(const char *typed);

/* A path's last part. */
const char *file_name_of(const char *file);

/* The file's name in another folder. Unless `extension` is NULL, it takes the place of the file's
 * own and of any .gz. The path is all NULL if memory has run out. */
path path_in(const char *folder, const char *file, const char *extension);

/* The length of a name without this suffix, which it may have in any letter case. */
size_t length_without(const char *name, size_t length, const char *suffix);

void path_free(path *p);

/* Whether both paths exist and are one file, under whatever names. A NULL `a` is standard input. */
bool same_file(const char *a, const char *b);

#endif
