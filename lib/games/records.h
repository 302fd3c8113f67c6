/* Records: the lights, positions, models, sounds and paths that GameStudio has in place of
 * entities. The model holds each as an entity all the same. */
#ifndef GAMES_RECORDS_H
#define GAMES_RECORDS_H

#include "model/entity.h"

/* Whether its class is one of those that only stand for a record. */
bool has_record_class(const mapconv_entity *entity);

/* Whether it is a mere place with a name, as other games' monsters and items become. */
bool entity_is_position(const mapconv_entity *entity);

/* Names a position after a class. `names` counts those that have been given. */
bool name_position(mapconv_map *map, table *names, mapconv_entity *entity, slice class);

/* Makes it a model of that file. The action may be NULL. */
bool become_model(mapconv_map *map, mapconv_entity *entity, slice file, const char *action);

/* Whether the key has its effect on a record's field of another name. */
bool key_reaches_record(const mapconv_entity *entity, const mapconv_pair *pair);

/* A file of records shows only a few of the world's keys. Gives `world` the edits to those. */
bool keep_world_edits(mapconv_map *map, mapconv_entity *world, const mapconv_entity *visible);

/* Whether the key of a region or of a path's node is a length, other than its origin. */
bool is_record_length(const mapconv_entity *entity, slice key);

#endif
