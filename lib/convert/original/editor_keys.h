/* The keys that an editor adds by itself, which are no edits. */
#ifndef CONVERT_ORIGINAL_EDITOR_KEYS_H
#define CONVERT_ORIGINAL_EDITOR_KEYS_H

#include "model/entity.h"

/* Takes those keys out of a map that an editor has saved. `given` is the map that it was given. */
bool remove_editor_keys(mapconv_map *saved, const mapconv_map *given);

#endif
