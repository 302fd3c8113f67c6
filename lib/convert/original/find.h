/* Finding and reading a map's original. */
#ifndef CONVERT_ORIGINAL_FIND_H
#define CONVERT_ORIGINAL_FIND_H

#include "model/original.h"

typedef struct original_search {
    mapconv_map *map;
    original_key key;
    mapconv_options options; /* for reading and converting the original */
    mapconv_report *report;
    bool format_was_given, is_forced;
    bool found_another; /* there is a file of that name, which is not the original */
} original_search;

bool fits_key(const original_search *s, const mapconv_map *original);

/* Reads the original in the dialect that the key names, which its user may have chosen with -f. */
mapconv_map *load_original(const original_search *s, const char *path, mapconv_report *trouble);

/* Looks for the original under that name, or one that packing or archiving would have given it.
 * Leaves `found` NULL if it is not there. */
bool find_beside(original_search *s, slice name, mapconv_map **found);

#endif
