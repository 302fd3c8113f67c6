/* Groups and layers, which are func_group entities with TrenchBroom's keys. Only this knows its
 * keys.
 */
#ifndef MODEL_GROUPS_H
#define MODEL_GROUPS_H

#include "model/entity.h"

/* Whether the key is an editor's own, which no compiler or game reads. */
bool is_editor_key(slice key);

/* If the entity names one of the editor's built-in files of classes, makes it this one. */
bool set_builtin_definitions(mapconv_map *map, mapconv_entity *entity, const char *file);

/* Whether the entity is a group or a layer, to which others may belong. */
bool entity_is_container(const mapconv_entity *entity);

/* The number that its members know it by; null text if it has none. */
slice container_id(const mapconv_entity *entity);

/* For one of the entity's editor keys: whether it places a new entity beside the entity's brushes,
 * in the same group or layer. If so, the key is changed to what the new one needs. */
bool as_membership(const mapconv_entity *entity, mapconv_pair *pair);

#endif
