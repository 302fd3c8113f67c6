/* An entity as the host of brushes: what its class and its keys say of them. */
#ifndef GAMES_HOSTS_H
#define GAMES_HOSTS_H

#include "games/game.h"
#include "model/entity.h"

/* TRIGGER alone; or else any of DETAIL, PASSABLE, NODRAW, a liquid with its current, MONSTER_CLIP
 * with TRIGGER, and the later words of an entity. */
unsigned entity_meaning(const mapconv_entity *entity);

/* Whether its brushes are part of the level's fixed geometry, as a door's are not. */
bool entity_is_scenery(const mapconv_entity *entity);

/* The same, or else it is a model that does nothing but stand there. */
bool entity_stands_still(const mapconv_entity *entity);

/* Whether a player begins there. */
bool entity_is_start(const mapconv_entity *entity);

static inline bool entity_has_name(const mapconv_entity *entity)
{
    return mapconv_value(entity, "targetname").length;
}

/* Whether its class is one for scenery that only other games have. A game drops such an entity, and
 * its brushes with it. */
bool game_lacks_class(const game_rules *game, const mapconv_entity *entity);

/* Whether the game has keys that say all of the meaning, in an entity of that class. */
bool keys_can_say(const game_rules *game, slice class, unsigned meaning);

/* Sets the keys for as much of the meaning as they can say. */
bool say_by_keys(mapconv_map *map, mapconv_entity *entity, unsigned meaning);

/* What they will then say. */
unsigned keys_would_say(const game_rules *game, slice class, unsigned meaning);

#endif
