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

/* Whether the key names the container that an entity is in. */
bool is_membership(slice key);

/* For one of the entity's editor keys: whether it places a new entity beside the entity's brushes,
 * in the same group or layer. If so, the key is changed to what the new one needs. */
bool as_membership(const mapconv_entity *entity, mapconv_pair *pair);

/* Gives the entity those of the other's keys, in place of its own. */
bool copy_membership(mapconv_map *map, mapconv_entity *entity, const mapconv_entity *other);

/* Makes it a member of the container, or of none if that is NULL. */
bool entity_join(mapconv_map *map, mapconv_entity *entity, const mapconv_entity *container);

typedef enum container_type {
    A_GROUP,
    A_LAYER,
} container_type;

/* Makes `entity` a new one. The name may be any bytes, or none. Ids count from 1. */
bool container_create(mapconv_map *map, mapconv_entity *entity, container_type type, slice name,
                      size_t id);

/* Makes it no container, if it was one. */
bool container_dissolve(mapconv_map *map, mapconv_entity *entity);

bool container_set_id(mapconv_map *map, mapconv_entity *container, slice id);
slice container_name(const mapconv_entity *container);
bool is_layer(const mapconv_entity *entity);

/* A layer that is hidden is still part of the level, unless it is also omitted from export. The
 * default layer is worldspawn. */
bool layer_hide(mapconv_map *map, mapconv_entity *layer, bool omits);
bool layer_is_omitted(const mapconv_entity *layer);

enum {
    DEEPEST_GROUP = 64 /* what lies deeper, or in a circle, is taken to be in no group */
};

#define NO_NODE SIZE_MAX

/* What holds an entity, and what it holds, by their numbers; or NO_NODE. */
typedef struct group_node {
    size_t parent, first, next;
} group_node;

/* A node for each entity, and then one that holds all that nothing else does, worldspawn too. That
 * is nobody's `parent`. Free it; it is NULL when memory has run out. */
group_node *group_tree(const mapconv_entity *entities, size_t count);

/* Whether the entity is an omitted layer, or lies in one at any depth. `world` may be NULL. */
bool entity_is_omitted(const mapconv_entity *entities, const group_node *tree, size_t index,
                       const mapconv_entity *world);

#endif
