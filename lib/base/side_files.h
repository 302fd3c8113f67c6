/* Files that go with the one that is being saved, as an OBJ's materials do.
 *
 * They wait in memory. Then all are written to temporary files, which go into the ledger with the
 * main file. */
#ifndef BASE_SIDE_FILES_H
#define BASE_SIDE_FILES_H

#include "base/arena.h"
#include "base/transaction.h"

typedef struct side_file {
    const char *path;
    slice content;
} side_file;

/* Zero it to start, and set the first three, and begin it. Until `main` is begun, it needs only its
 * name. */
typedef struct side_files {
    const mapconv_options *options;
    file_writer *main;   /* NULL if the output goes to a sink */
    transaction *ledger; /* likewise */
    const char *target;  /* where the main file's name leads; NULL for a pipe or a device */
    ARRAY(side_file) list;
    arena memory;
} side_files;

/* Whether they have anywhere to go: a pipe has no folder, and a sink needs on_side_file. */
static inline bool side_files_are_wanted(const side_files *s)
{
    return s && (s->main ? s->target != NULL : s->options->on_side_file != NULL);
}

/* Works out the target. False when memory has run out. */
bool side_files_begin(side_files *s);

/* The main file's folder, which is where any links lead. */
slice side_files_folder(const side_files *s);

/* Enters a file that is read into the ledger. */
bool side_files_read(const side_files *s, const char *path);

/* The name of the file that they go with, without its folder. */
slice side_files_main_name(const side_files *s);

/* Fails if the path is one of the options' other outputs. */
bool side_files_claim(const side_files *s, const char *path, mapconv_report *report);

/* Enters files that are read into the ledger. Fails if the main file, or one of the options' other
 * outputs, is among them. */
bool side_files_spare(const side_files *s, const table *inputs, mapconv_report *report);

/* The path of a file of that name in `folder`, or in the main file's if that is NULL. It lasts as
 * long as they do, and is NULL when memory has run out. */
const char *side_files_path(side_files *s, const char *folder, slice name);

/* Fails if another map of the run needs other content there. */
bool side_files_share(const side_files *s, const char *path, slice content, mapconv_report *report);

/* Copies the content. Any folders that the path needs will be made. */
bool side_files_add_at(side_files *s, const char *path, slice content);

/* Gives the main file and all the others to the ledger, if they are `complete`; or gives them to
 * on_side_file. */
bool side_files_end(side_files *s, bool complete, mapconv_report *report);

void side_files_free(side_files *s);

#endif
