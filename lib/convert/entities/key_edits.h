/* Giving an entity the edits that were made to another, which stood for it. */
#ifndef CONVERT_ENTITIES_KEY_EDITS_H
#define CONVERT_ENTITIES_KEY_EDITS_H

#include "model/entity.h"

/* Sets and removes the keys that differ between `was` and `now`. A number that is only respelt is
 * no edit, nor is the loss of a repeated key's other values. Sets `edited` if there was any. */
bool apply_key_edits(mapconv_map *map, mapconv_entity *entity, const mapconv_entity *was,
                     const mapconv_entity *now, bool *edited);

/* The same where those two are of another game. */
bool translate_key_edits(mapconv_map *map, mapconv_entity *entity, const mapconv_entity *was,
                         const mapconv_entity *now);

#endif
