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

/* Reads the original in the dialect that the key names, which its user may have chosen with -f. */
mapconv_map *load_original(const original_search *s, const char *path, mapconv_report *trouble);

enum {
    KEPT_ENDING_SIZE = sizeof ".01234567.orig"
};

/* What follows the name of an original that was kept when its result replaced it. The check makes
 * the name one that no other file has. */
const char *ending_of_kept(char ending[KEPT_ENDING_SIZE], uint32_t check);

/* Looks for the original under that name, or one that keeping, packing or archiving would have
 * given it. Leaves `found` NULL if it is not there. */
bool find_beside(original_search *s, slice name, mapconv_map **found);

#endif
