/* Converting an original once more, in the way that gave the map which an editor has saved. */
#ifndef CONVERT_ORIGINAL_REPLAY_H
#define CONVERT_ORIGINAL_REPLAY_H

#include "convert/original/find.h"

/* Makes `original` into what the editor was given, with its notes, and sets the recipe `used`. */
bool replay_original(const original_search *s, mapconv_map *original, recipe *used,
                     mapconv_report *trouble);

#endif
