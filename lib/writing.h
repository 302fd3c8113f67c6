/* Writing a map, for those who put the files in place themselves. */
#ifndef WRITING_H
#define WRITING_H

#include "base/transaction.h"

/* As mapconv_save, but leaves the files waiting in the ledger. */
bool stage_map(mapconv_map *map, const char *path, const mapconv_format *format,
               const mapconv_options *options, transaction *t, mapconv_report *report);

/* An output that has been made in memory, with a ledger of its own. Zero it to start. */
typedef struct memory_output {
    output text;
    transaction transaction;
} memory_output;

/* As stage_map, but touches no file. It fails, perhaps with no reason, if there are side files. */
bool save_to_memory(mapconv_map *map, const char *path, const mapconv_format *format,
                    const mapconv_options *options, memory_output *m, mapconv_report *report);

/* Then this does the rest. */
bool stage_memory_output(const memory_output *m, const char *path, const mapconv_options *options,
                         transaction *t, mapconv_report *report);

#endif
