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

/* Zero it to start, and set `main`. Until that is begun, it needs only its name and options. */
typedef struct side_files {
    file_writer *main;
    ARRAY(side_file) list;
    arena memory;
} side_files;

/* Whether a map is being saved to a regular file: a sink or a pipe has no folder. */
static inline bool side_files_have_folder(const side_files *s)
{
    return s && s->main->temporary;
}

/* Fails if the path is one of the options' other outputs. */
bool side_files_claim(const side_files *s, const char *path, mapconv_report *report);

/* Fails if the main file, or one of the options' other outputs, is in the set of files. */
bool side_files_spare(const side_files *s, const table *inputs, mapconv_report *report);

/* Copies the content, for a file of that name in the main file's folder, which is where any links
 * lead. Returns the path, or NULL when memory has run out. */
const char *side_files_add(side_files *s, slice name, slice content);

/* As file_end, for the main file and all the others together. Frees them. */
bool side_files_end(side_files *s, bool complete, mapconv_report *report);

#endif
