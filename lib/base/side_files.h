/* Files that go with the one that is being saved, as an OBJ's materials do.
 *
 * They wait in memory. Then all are written to temporary files, and none takes its place until
 * every one of them, and the main file, is safely on the disk. */
#ifndef BASE_SIDE_FILES_H
#define BASE_SIDE_FILES_H

#include "base/arena.h"
#include "base/array.h"
#include "base/file.h"

typedef struct side_file {
    const char *path;
    slice content;
    file_writer writer;
} side_file;

/* Zero it to start, and set `main`. */
typedef struct side_files {
    file_writer *main;
    ARRAY(side_file) list;
    arena memory;
} side_files;

/* Copies the content, for a file of that name in the main file's folder, which is where any links
 * lead. Returns the path, or NULL when memory has run out. */
const char *side_files_add(side_files *s, slice name, slice content);

/* As file_end, for the main file and all the others together. Frees them. */
bool side_files_end(side_files *s, bool complete, mapconv_report *report);

#endif
