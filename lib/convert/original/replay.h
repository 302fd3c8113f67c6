/* Converting an original once more, in the way that gave the map that has been saved. */
#ifndef CONVERT_ORIGINAL_REPLAY_H
#define CONVERT_ORIGINAL_REPLAY_H

#include "convert/original/find.h"

/* Sets `rules_check` if the user's rules were part of that. */
bool rehearse(const search *s, mapconv_map *original, uint32_t *rules_check,
              mapconv_report *trouble);

#endif
