/* The files that one run reads and writes.
 *
 * Each output is staged: written whole under a temporary name. The outputs are committed together,
 * once it is known that none replaces a file that the run reads. */
#ifndef BASE_TRANSACTION_H
#define BASE_TRANSACTION_H

#include "base/array.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/output.h"

/* Zero a transaction to start. */
typedef struct transaction {
    table read;       /* a file set of the textures, rules and originals that were read */
    table outputs;    /* a file set of the existing files that the run's jobs will replace */
    table side_files; /* the claim on each side file, by put_target_key */
    output folders;   /* the folders made for side files, each followed by a NUL */
    ARRAY(file_writer) waiting;
    struct folders *listings; /* folder listings that texture searches share, or NULL */
} transaction;

/* The waiting files from `first` up to `end`, which belong to one output. */
typedef struct file_range {
    size_t first, end;
} file_range;

/* Records that the run has read the files of a set that file_set_add has made. */
bool transaction_add_read(transaction *t, const table *files);

/* The claim on a side file: a number that stands for the content which the run gives the file, or 0
 * until the caller sets one. The claim moves at the next call. NULL when memory has run out. */
size_t *transaction_claim(transaction *t, const char *path);

/* Closes the file and adds it to the waiting ones. Releases it if that fails or it is not
 * `complete`. */
bool transaction_stage(transaction *t, file_writer *file, bool complete, bool must_sync,
                       mapconv_report *report);

/* Fails with "replaces-input" if the run has read the file. */
bool transaction_may_write(const transaction *t, const char *path, mapconv_report *report);
bool transaction_may_write_all(const transaction *t, file_range files, mapconv_report *report);

/* Commits the files in reverse order, so that the main file never lacks its side files. */
bool transaction_commit(transaction *t, file_range files, mapconv_report *report);

/* Releases the waiting files from number `first` on. */
void transaction_release(transaction *t, size_t first);

/* Frees the transaction, and removes the folders that were made for it and are still empty. */
void transaction_free(transaction *t);

#endif
