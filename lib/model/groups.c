#include "model/groups.h"

bool is_editor_key(slice key)
{
    return text_starts(key, "_tb_");
}

bool set_builtin_definitions(mapconv_map *map, mapconv_entity *entity, const char *file)
{
    char value[64];
    if (!text_starts(mapconv_value(entity, "_tb_def"), "builtin:"))
        return true;
    snprintf(value, sizeof value, "builtin:%s", file);
    return entity_set(map, entity, "_tb_def", text_of(value));
}

bool entity_is_container(const mapconv_entity *entity)
{
    return entity_has(entity, "_tb_type");
}

slice container_id(const mapconv_entity *entity)
{
    return mapconv_value(entity, "_tb_id");
}

/* A container's type is also the key by which its members name it. */
static bool is_membership(slice key)
{
    return text_is(key, "_tb_layer") || text_is(key, "_tb_group");
}

bool as_membership(const mapconv_entity *entity, mapconv_pair *pair)
{
    slice type = mapconv_value(entity, "_tb_type");
    if (!is_membership(type))
        return is_membership(pair->key);
    bool is_id = text_is(pair->key, "_tb_id");
    pair->key = is_id ? type : pair->key;
    return is_id;
}
