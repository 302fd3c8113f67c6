/* Finding and reading a map's original. */
#ifndef CONVERT_ORIGINAL_FIND_H
#define CONVERT_ORIGINAL_FIND_H

#include "model/original.h"

typedef struct search {
    mapconv_map *map;
    original_key key;
    mapconv_options options; /* for the original */
    mapconv_report *report;
    bool format_was_given, is_forced;
    bool found_another; /* a file of that name, which is not the original */
} search;

bool fits_key(const search *s, const mapconv_map *original);

/* In the dialect that it was converted from, which may have been asked for. */
mapconv_map *load_original(const search *s, const char *path, mapconv_report *trouble);

/* Under that name, or one that packing or archiving would have given it. Leaves `found` NULL if it
 * is not there. */
bool find_beside(search *s, slice name, mapconv_map **found);

#endif
