/* The keys that Doom 3 and its editors need. */
#include "formats/map/doom3.h"
#include "model/entity.h"
#include "model/trivia.h"

/* Keys and names match in any letter case. NULL when memory has run out. */
static table_entry *entry_like(table *t, slice text)
{
    output key = {0};
    put_lower_case(&key, text);
    table_entry *entry = table_add(t, output_text(&key));
    return output_close(&key) ? entry : NULL;
}

static slice name_wanted(const mapconv_entity *entity)
{
    slice name = mapconv_value(entity, "name");
    return name.length ? name : mapconv_value(entity, "targetname");
}

/* So that no name that is made up is one that a later entity wants. */
static bool reserve_names(mapconv_map *map, table *names)
{
    for (size_t i = 0; i < map->entity_count; i++)
        if (!entry_like(names, name_wanted(&map->entities[i])))
            return false;
    return true;
}

/* The engine takes the last of two keys, and DarkRadiant the first. Strings have no escapes. */
static bool keep_last_keys(mapconv_map *map, mapconv_entity *entity)
{
    table lasts = {0};
    mapconv_pair *pairs =
        arena_copy(map_arena(map), entity->pairs, entity->pair_count, sizeof *pairs);
    size_t count = 0;
    bool ok = pairs != NULL;
    for (size_t i = 0; ok && i < entity->pair_count; i++) {
        slice *texts[] = {&pairs[i].key, &pairs[i].value};
        for (size_t k = 0; k < COUNT_OF(texts); k++)
            if (text_has_any(*texts[k], "\"\r\n") || (!k && text_ends_like(*texts[k], "\\"))) {
                *texts[k] = keep_as_value(map, *texts[k]);
                pairs[i].source.changed |= CHANGED_ALL;
            }
        table_entry *last = entry_like(&lasts, pairs[i].key);
        ok = pairs[i].key.bytes && pairs[i].value.bytes && last && (last->value = i + 1);
    }
    for (size_t i = 0; ok && i < entity->pair_count; i++) {
        const table_entry *last = entry_like(&lasts, pairs[i].key);
        ok = last != NULL;
        pairs[i].brushes_before = 0;
        if (ok && last->value == i + 1)
            pairs[count++] = pairs[i];
        else
            ok = ok && source_inherit_comments(
                           map, count ? &pairs[count - 1].source : &entity->open, &pairs[i].source);
    }
    table_free(&lasts);
    entity->pairs = ok ? pairs : entity->pairs;
    entity->pair_count = ok ? count : entity->pair_count;
    return ok;
}

static bool give_name(mapconv_map *map, mapconv_entity *entity, table *names)
{
    output made = {0};
    slice name = name_wanted(entity);
    table_entry *entry = entry_like(names, name);
    for (size_t known = 0, number = names->count;
         entry && (known ? known == names->count : entry->value || !name.length); number++) {
        known = names->count;
        made.length = 0;
        put_text(&made, text_head(entity_class(entity), SHOWN_SIZE));
        put_char(&made, '_');
        put_count(&made, number);
        name = output_text(&made);
        entry = made.failed ? NULL : entry_like(names, name);
    }
    bool ok = entry && (entry->value = 1) && entity_set(map, entity, "name", name) &&
              (!entity->brush_count || entity_set(map, entity, "model", name));
    return output_close(&made) && ok;
}

/* Elsewhere "angle" is a direction, but here it turns the brushes unless a rotation overrules it.
 * An entity that has a name already is one of this game's. */
static bool keep_unturned(mapconv_map *map, mapconv_entity *entity)
{
    return !entity->brush_count || entity_has(entity, "name") || !entity_has(entity, "angle") ||
           entity_has(entity, "rotation") ||
           entity_set(map, entity, "rotation", text_of("1 0 0 0 1 0 0 0 1"));
}

/* The game stops at two names alike, and an entity's brushes show only through its model. */
static bool fit_keys(mapconv_map *map, mapconv_entity *entity, table *names)
{
    return keep_last_keys(map, entity) &&
           (entity_is(entity, "worldspawn") ||
            (keep_unturned(map, entity) && give_name(map, entity, names) &&
             keep_last_keys(map, entity)));
}

const demands doom3_demands = {true, reserve_names, fit_keys, .read_back = read_equations_back};
