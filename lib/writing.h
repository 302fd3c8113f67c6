/* Writing a map, for those who put the files in place themselves. */
#ifndef WRITING_H
#define WRITING_H

#include "base/ledger.h"

/* As mapconv_save, but leaves the files waiting in the ledger. */
bool stage_map(mapconv_map *map, const char *path, const mapconv_format *format,
               const mapconv_options *options, ledger *l, mapconv_report *report);

#endif
