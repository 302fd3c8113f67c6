/* Making each lamp, and the sun, shine in another game as it did in its own. */
#ifndef CONVERT_ENTITIES_LIGHTS_H
#define CONVERT_ENTITIES_LIGHTS_H

#include "mapconv.h"

/* Changes only the keys that the game would take otherwise. Entities that it adds come last. The
 * entities may move, and are changed in place, but their old pairs stay as they were. */
bool translate_lights(mapconv_map *map, mapconv_game game);

/* Makes the lamp of `entity`, which was `before`, change as that of another game has from `was` to
 * `now`. */
bool translate_lamp_edit(mapconv_map *map, mapconv_entity *entity, const mapconv_entity *before,
                         const mapconv_entity *was, const mapconv_entity *now);

#endif
