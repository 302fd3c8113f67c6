/* Every file that a run reads and writes. What it writes waits here, whole and under a temporary
 * name, until it is known to replace nothing that the run reads. */
#ifndef BASE_TRANSACTION_H
#define BASE_TRANSACTION_H

#include "base/array.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/output.h"

/* Zero it to start. */
typedef struct transaction {
    table read;       /* textures and originals; see file_set_has */
    table side_files; /* a hash of the content of each, by its place */
    output folders;   /* that were made for side files, each with a NUL */
    ARRAY(file_writer) waiting;
    struct folders *listings; /* in which the searches for textures share those; or NULL */
} transaction;

/* Some of the waiting files, which belong together. */
typedef struct file_range {
    size_t first, end;
} file_range;

/* Of a set such as file_set_add makes. */
bool transaction_add_read(transaction *t, const table *files);

/* Fails if the run has given that side file other content. */
bool transaction_claim(transaction *t, const char *path, slice content, mapconv_report *report);

/* Settles the file and takes it over; or releases it, if that fails or it is not `complete`. */
bool transaction_stage(transaction *t, file_writer *file, bool complete, bool must_sync,
                       mapconv_report *report);

/* Fails if the run has read the file. */
bool transaction_may_write(const transaction *t, const char *path, mapconv_report *report);
bool transaction_may_write_all(const transaction *t, file_range files, mapconv_report *report);

/* The first comes last, so that it never lacks its side files. */
bool transaction_commit(transaction *t, file_range files, mapconv_report *report);

/* Releases the files from that one on. */
void transaction_release(transaction *t, size_t first);

/* Also removes the folders that it made, if no file has taken its place in them. */
void transaction_free(transaction *t);

#endif
