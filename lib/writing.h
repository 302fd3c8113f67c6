/* Writing a map, for those who put the files in place themselves. */
#ifndef WRITING_H
#define WRITING_H

#include "base/ledger.h"

/* As mapconv_save, but leaves the files waiting in the ledger. */
bool stage_map(mapconv_map *map, const char *path, const mapconv_format *format,
               const mapconv_options *options, ledger *l, mapconv_report *report);

/* An output that has been made in memory, with a ledger of its own. Zero it to start. */
typedef struct draft_file {
    output text;
    ledger ledger;
} draft_file;

/* As stage_map, but touches no file. It fails, perhaps with no reason, if there are side files. */
bool draft_map(mapconv_map *map, const char *path, const mapconv_format *format,
               const mapconv_options *options, draft_file *d, mapconv_report *report);

/* Then this does the rest. */
bool stage_draft(const draft_file *d, const char *path, const mapconv_options *options, ledger *l,
                 mapconv_report *report);

#endif
