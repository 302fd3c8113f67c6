/* Groups and layers, which are func_group entities with TrenchBroom's keys. Only this knows those.
 */
#ifndef MODEL_GROUPS_H
#define MODEL_GROUPS_H

#include "model/entity.h"

/* Whether the key is an editor's own, which no compiler or game reads. */
bool is_editor_key(slice key);

/* Whether the entity is a group or a layer, to which others may belong. */
bool entity_is_container(const mapconv_entity *entity);

/* The number that its members know it by; null text if it has none. */
slice container_id(const mapconv_entity *entity);

/* For one of the entity's editor keys: whether it places a new entity beside the entity's brushes,
 * in the same group or layer. If so, the key is changed to what the new one needs. */
bool as_membership(const mapconv_entity *entity, mapconv_pair *pair);

#endif
