/* Saving a map in steps, for mapconv_run, which commits the files itself. */
#ifndef WRITING_H
#define WRITING_H

#include "base/transaction.h"

/* Saves as mapconv_save does, but leaves the files waiting in the transaction. */
bool stage_map(mapconv_map *map, const char *path, const mapconv_format *format,
               const mapconv_options *options, transaction *t, mapconv_report *report);

/* An output that has been made in memory, with a transaction of its own. Zero the struct to
 * start. */
typedef struct memory_output {
    output text;
    transaction transaction;
} memory_output;

/* Converts as stage_map does, but writes no file. Fails, perhaps without an error, if the output
 * has side files. */
bool save_to_memory(mapconv_map *map, const char *path, const mapconv_format *format,
                    const mapconv_options *options, memory_output *m, mapconv_report *report);

/* Stages what save_to_memory has made. */
bool stage_memory_output(const memory_output *m, const char *path, const mapconv_options *options,
                         transaction *t, mapconv_report *report);

#endif
