/* Applying an editor's changes to the map that it was given, which still has its notes. */
#ifndef CONVERT_ORIGINAL_MERGE_H
#define CONVERT_ORIGINAL_MERGE_H

#include "match/matcher.h"

typedef struct edit_counts {
    size_t kept, changed, added, removed;
    size_t unrelated; /* how many of the added things have no notes */
    size_t noted;     /* how many of the removed things had notes */
} edit_counts;

typedef struct merge_counts {
    edit_counts brushes, entities;
    size_t same_shapes; /* brushes that both maps have, wherever they are */
} merge_counts;

/* The two maps are in one format. What was not edited keeps its text and its order, and what was
 * edited keeps its notes. `saved` loses the keys that its editor has added by itself. */
bool merge_edits(mapconv_map *given, mapconv_map *saved, const mapconv_options *options,
                 merge_counts *counts, mapconv_report *report);

#endif
