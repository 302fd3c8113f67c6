/* Makes each lamp, and the sun, shine in another game as it did in its own. */
#ifndef CONVERT_ENTITIES_LIGHTS_H
#define CONVERT_ENTITIES_LIGHTS_H

#include "mapconv.h"

/* Translates every lamp to that game, and changes only the keys that the game would read
 * differently. Added entities come last, so the array of entities may move. Each entity is changed
 * in place, but its old array of pairs stays as it was. */
bool translate_lights(mapconv_map *map, mapconv_game game);

/* Applies a user's edit of a lamp in another game, from `was` to `now`, to the original `entity`.
 * `before` is that entity as it was before any of the edit was applied. */
bool translate_lamp_edit(mapconv_map *map, mapconv_entity *entity, const mapconv_entity *before,
                         const mapconv_entity *was, const mapconv_entity *now);

/* Whether the entity is a world whose keys hold a sun that shines in its game. */
bool world_has_sun(const mapconv_entity *entity);

/* Whether the entity is a world whose keys hold its game's sun, and an edit has changed that sun.
 */
bool world_sun_differs(const mapconv_entity *was, const mapconv_entity *now);

/* Makes the map's sun shine as the keys of a port's `world` say, if the sun is a lamp in that game.
 * The array of entities may move. */
bool translate_sun_edit(mapconv_map *map, const mapconv_entity *world, mapconv_game game);

#endif
