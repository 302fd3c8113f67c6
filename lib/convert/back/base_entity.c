/* The base rules for entities: Quake's classes for detail, and lights, which meet in Quake's keys.
 */
#include "convert/back/base_entity.h"

#include "games/base/base_meaning.h"
#include "model/entity.h"

/* A game that says detail and passable with flags knows none of Quake's classes for them. */
static bool translate_class(mapconv_map *map, mapconv_entity *entity, const game_rules *game)
{
    unsigned meaning = class_says(base_entity_meaning(entity));
    if (!meaning || game->contents_source == CONTENTS_FROM_BLOCK)
        return true;
    if (!game->detail_class)
        return entity_set(map, entity, "classname", text_of("func_group"));
    return meaning != (MEANS_DETAIL | MEANS_PASSABLE) ||
           entity_set(map, entity, "classname", text_of(game->passable_detail_class));
}

bool translate_entity_by_base_rules(mapconv_map *map, mapconv_entity *entity, mapconv_game game)
{
    const game_rules *from = rules_of(entity->game);
    const game_rules *to = rules_of(game);
    entity->game = game;
    return from == to ||
           (translate_class(map, entity, to) &&
            (from->quirks.entities.lack_base_lights || to->quirks.entities.lack_base_lights ||
             ((!from->leave || from->leave(map, entity)) &&
              (!to->enter || to->enter(map, entity)))));
}
