/* Files that go with the one that is being saved, as an OBJ's materials do.
 *
 * They wait in memory. Then all are written to temporary files, which go into the ledger with the
 * main file. */
#ifndef BASE_SIDE_FILES_H
#define BASE_SIDE_FILES_H

#include "base/arena.h"
#include "base/ledger.h"

typedef struct side_file {
    const char *path;
    slice content;
} side_file;

/* Zero it to start, and set the first three. Until `main` is begun, it needs only its name. */
typedef struct side_files {
    const mapconv_options *options;
    file_writer *main; /* NULL if the output goes to a sink */
    ledger *ledger;    /* likewise */
    ARRAY(side_file) list;
    arena memory;
} side_files;

/* Whether they have anywhere to go: a pipe has no folder, and a sink needs on_side_file. */
static inline bool side_files_are_wanted(const side_files *s)
{
    return s && (s->main ? s->main->target != NULL : s->options->on_side_file != NULL);
}

/* The name of the file that they go with, without its folder. */
slice side_files_main_name(const side_files *s);

/* Fails if the path is one of the options' other outputs. */
bool side_files_claim(const side_files *s, const char *path, mapconv_report *report);

/* Enters files that are read into the ledger. Fails if the main file, or one of the options' other
 * outputs, is among them. */
bool side_files_spare(const side_files *s, const table *inputs, mapconv_report *report);

/* Copies the content, for a file of that name in the main file's folder, which is where any links
 * lead. Returns the path, or NULL when memory has run out. */
const char *side_files_add(side_files *s, slice name, slice content);

/* Gives the main file and all the others to the ledger, if they are `complete`; or gives them to
 * on_side_file. Frees them. */
bool side_files_end(side_files *s, bool complete, mapconv_report *report);

#endif
