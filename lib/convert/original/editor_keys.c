/* DarkRadiant gives every entity a "name" such as "light_3", whatever game it is set to, and
 * repeats that name in the "model" of an entity with brushes. Such a name stays only if the editor
 * was given it, or if another entity refers to it. */
#include "convert/original/editor_keys.h"

/* Whether the name is the entity's class, an underscore and a number. */
static bool is_generated(const mapconv_entity *entity, slice name)
{
    slice class = entity_class(entity);
    if (name.length < class.length + 2 || !text_equal(text_head(name, class.length), class) ||
        name.bytes[class.length] != '_')
        return false;
    size_t at = class.length + 1;
    while (at < name.length && is_digit(name.bytes[at]))
        at++;
    return at == name.length;
}

static bool add_name(table *names, slice name)
{
    table_entry *entry = table_add(names, name);
    return entry && (entry->value = 1);
}

static bool find_names_in_use(table *names, const mapconv_map *saved, const mapconv_map *given)
{
    bool ok = true;
    for (size_t i = 0; ok && i < given->entity_count; i++)
        ok = !entity_has(&given->entities[i], "name") ||
             add_name(names, mapconv_value(&given->entities[i], "name"));
    for (const mapconv_entity *e = saved->entities;
         e < END_OF(saved->entities, saved->entity_count); e++)
        for (size_t i = 0; ok && i < e->pair_count; i++)
            ok = !text_contains_like(e->pairs[i].key, "target") ||
                 add_name(names, e->pairs[i].value);
    return ok;
}

bool remove_editor_keys(mapconv_map *saved, const mapconv_map *given)
{
    table names = {0};
    bool ok = find_names_in_use(&names, saved, given);
    for (size_t i = 0; ok && i < saved->entity_count; i++) {
        mapconv_entity *entity = &saved->entities[i];
        slice name = mapconv_value(entity, "name");
        if (is_generated(entity, name) && !table_get(&names, name))
            ok = entity_remove(saved, entity, "name") &&
                 (!text_equal(mapconv_value(entity, "model"), name) ||
                  entity_remove(saved, entity, "model"));
    }
    table_free(&names);
    return ok;
}
