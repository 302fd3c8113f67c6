/* Files that go with the one that is being saved, as an OBJ's materials do.
 *
 * They wait in memory. Then all are written to temporary files, and none takes its place until
 * every one of them, and the main file, is safely on the disk. */
#ifndef BASE_SIDE_FILES_H
#define BASE_SIDE_FILES_H

#include "base/arena.h"
#include "base/array.h"
#include "base/file.h"
#include "base/hash.h"

typedef struct side_file {
    const char *path;
    slice content;
    file_writer writer;
} side_file;

/* Zero it to start, and set the first two. Until `main` is begun, it needs only its name. */
typedef struct side_files {
    const mapconv_options *options;
    file_writer *main; /* NULL if the output goes to a sink */
    ARRAY(side_file) list;
    arena memory;
} side_files;

/* Whether they have anywhere to go: a pipe has no folder, and a sink needs on_side_file. */
static inline bool side_files_are_wanted(const side_files *s)
{
    return s && (s->main ? s->main->temporary != NULL : s->options->on_side_file != NULL);
}

/* The name of the file that they go with, without its folder. */
slice side_files_main_name(const side_files *s);

/* Fails if the path is one of the options' other outputs. */
bool side_files_claim(const side_files *s, const char *path, mapconv_report *report);

/* Fails if the main file, or one of the options' other outputs, is in the set of files. */
bool side_files_spare(const side_files *s, const table *inputs, mapconv_report *report);

/* Copies the content, for a file of that name in the main file's folder, which is where any links
 * lead. Returns the path, or NULL when memory has run out. */
const char *side_files_add(side_files *s, slice name, slice content);

/* As file_end, for the main file and all the others together; or gives them to on_side_file. Frees
 * them. */
bool side_files_end(side_files *s, bool complete, mapconv_report *report);

#endif
