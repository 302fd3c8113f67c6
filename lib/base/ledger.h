/* Every file that a run reads and writes. What it writes waits here, whole and under a temporary
 * name, until it is known to replace nothing that the run reads. */
#ifndef BASE_LEDGER_H
#define BASE_LEDGER_H

#include "base/array.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/output.h"

/* Zero it to start. */
typedef struct ledger {
    table read;       /* textures and originals; see file_set_has */
    table side_files; /* a hash of the content of each, by its place */
    output folders;   /* that were made for side files, each with a NUL */
    ARRAY(file_writer) waiting;
    struct folders *listings; /* in which the searches for textures share those; or NULL */
} ledger;

/* Some of the waiting files, which belong together. */
typedef struct file_range {
    size_t first, end;
} file_range;

/* Of a set such as file_set_add makes. */
bool ledger_add_read(ledger *l, const table *files);

/* Fails if the run has given that side file other content. */
bool ledger_claim(ledger *l, const char *path, slice content, mapconv_report *report);

/* Settles the file and takes it over; or releases it, if that fails or it is not `complete`. */
bool ledger_take(ledger *l, file_writer *file, bool complete, bool has_company,
                 mapconv_report *report);

/* Fails if the run has read the file. */
bool ledger_spares(const ledger *l, const char *path, mapconv_report *report);
bool ledger_spares_all(const ledger *l, file_range files, mapconv_report *report);

/* The first comes last, so that it never lacks its side files. */
bool ledger_place(ledger *l, file_range files, mapconv_report *report);

/* Releases the files from that one on. */
void ledger_release(ledger *l, size_t first);

/* Also removes the folders that it made, if no file has taken its place in them. */
void ledger_free(ledger *l);

#endif
