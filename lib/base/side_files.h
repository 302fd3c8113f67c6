/* Side files: those that go with the file that is being saved, as an OBJ's materials do.
 *
 * Side files wait in memory. At the end all are written to temporary files, and staged in the
 * transaction with the main file. */
#ifndef BASE_SIDE_FILES_H
#define BASE_SIDE_FILES_H

#include "base/arena.h"
#include "base/transaction.h"

typedef struct side_file {
    const char *path;
    slice content;
} side_file;

/* To start, set the first three members and zero the rest. With a main file, then call
 * side_files_begin, which needs only the name of `main`. */
typedef struct side_files {
    const mapconv_options *options;
    file_writer *main;        /* NULL if the output goes to a sink */
    transaction *transaction; /* NULL if the output goes to a sink */
    const char *target;       /* where the main file's name leads; NULL for a pipe or a device */
    ARRAY(side_file) list;
    arena memory;
} side_files;

/* Whether side files have anywhere to go: a pipe has no folder, and a sink needs on_side_file. */
static inline bool side_files_are_wanted(const side_files *s)
{
    return s && (s->main ? s->target != NULL : s->options->on_side_file != NULL);
}

/* Works out where the main file's name leads. False when memory has run out. */
bool side_files_begin(side_files *s);

/* The main file's folder, which is where any links lead. */
slice side_files_folder(const side_files *s);

/* Records in the transaction that a file is read. */
bool side_files_read(const side_files *s, const char *path);

/* The name of the main file, without its folder. */
slice side_files_main_name(const side_files *s);

/* Fails if the path is one of the options' other outputs. */
bool side_files_claim(const side_files *s, const char *path, mapconv_report *report);

/* Records in the transaction that the `inputs` are read. Fails if the main file, or one of the
 * options' other outputs, is among them. */
bool side_files_protect_inputs(const side_files *s, const table *inputs, mapconv_report *report);

/* The path of a file of that name in `folder`, or in the main file's if that is NULL. The path
 * lasts until side_files_free, and is NULL when memory has run out. */
const char *side_files_path(side_files *s, const char *folder, slice name);

/* Adds a side file, with a copy of the content. Any folders that the path needs will be made. */
bool side_files_add_at(side_files *s, const char *path, slice content);

/* If the output is `complete`, stages the main file and the side files. Without a main file, gives
 * the side files to on_side_file. */
bool side_files_end(side_files *s, bool complete, mapconv_report *report);

void side_files_free(side_files *s);

#endif
