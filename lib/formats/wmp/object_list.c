/* Walks the map's groups, and gives each block and each other thing an object. */
#include "formats/wmp/object_list.h"

#include "formats/wmp/notes.h"
#include "formats/wmp/rotation.h"
#include "model/trivia.h"

/* A $$M's unknown blocks have no place in a .wmp. */
static bool list_thing(object_list *list, const mapconv_entity *entity)
{
    object_kind kind = is_path_part(entity)              ? OBJECT_PATH
                       : entity_is(entity, CLASS_REGION) ? OBJECT_REGION
                                                         : OBJECT_RECORD;
    bool is_listed = kind == OBJECT_RECORD
                         ? !entity_is(entity, CLASS_UNKNOWN)
                         : list->paths && (kind != OBJECT_PATH || starts_path(list->paths, entity));
    return !is_listed || array_push(&list->objects,
                                    ((listed_object){kind, entity, NULL, list->things++,
                                                     list->objects.count + 1, origin_of(entity)}));
}

/* NOLINTNEXTLINE(misc-no-recursion): the tree has a stated depth */
static bool list_entity(object_list *list, size_t index)
{
    const mapconv_entity *entity = &list->map->entities[index];
    size_t own = list->objects.count;
    if (index && !entity_is_container(entity))
        return list_thing(list, entity);
    bool ok =
        array_push(&list->objects, ((listed_object){index ? OBJECT_GROUP : OBJECT_ROOT, entity}));
    for (size_t i = 0; ok && i < entity->brush_count; i++)
        ok = array_push(&list->objects, ((listed_object){OBJECT_BLOCK, entity, &entity->brushes[i],
                                                         list->blocks++, list->objects.count + 1}));
    for (size_t i = list->tree[index ? index : list->map->entity_count].first; ok && i != NO_NODE;
         i = list->tree[i].next)
        ok = !i || list_entity(list, i);
    if (ok)
        list->objects.items[own].end = list->objects.count;
    return ok;
}

bool list_objects(object_list *list, const mapconv_map *map, const path_list *paths)
{
    *list = (object_list){map, paths,
                          group_tree_within(map->entities, map->entity_count, DEEPEST_GROUP),
                          .things = 1};
    return list->tree && list_entity(list, 0);
}

void object_list_free(object_list *list)
{
    free(list->tree);
    free(list->objects.items);
}

const char *object_keyword(const listed_object *o)
{
    static const char *const keywords[] = {[OBJECT_ROOT] = "level",
                                           [OBJECT_GROUP] = "object",
                                           [OBJECT_BLOCK] = "block",
                                           [OBJECT_PATH] = "path",
                                           [OBJECT_REGION] = "region"};
    return o->kind == OBJECT_RECORD ? record_for(o->entity)->label : keywords[o->kind];
}

slice object_name(const listed_object *o)
{
    switch (o->kind) {
    case OBJECT_ROOT:
        return text_of("Root");
    case OBJECT_GROUP:
        return container_name(o->entity);
    case OBJECT_BLOCK:
        return (slice){0};
    case OBJECT_PATH:
        return path_name_of(o->entity);
    default:
        return field_named(record_for(o->entity), "targetname")->key
                   ? mapconv_value(o->entity, "targetname")
                   : (slice){0};
    }
}

transform transform_of(const listed_object *o)
{
    transform t = {o->place, .scale = {1, 1, 1}};
    if (o->kind != OBJECT_RECORD)
        return t;
    const record_type *type = record_for(o->entity);
    double n[MOST_FIELD_NUMBERS];
    if (type->type != BLOCK_LIGHT && type->type != BLOCK_SOUND) {
        field_numbers(o->entity, field_named(type, "angles"), n);
        t.radians = radians_for_file(turn_of((vec3){n[0], n[1], n[2]}));
    }
    if (field_named(type, "scale")->key) {
        field_numbers(o->entity, field_named(type, "scale"), n);
        t.scale = (vec3){n[0], n[1], n[2]};
    }
    return t;
}

bool has_few_skills(const mapconv_entity *model)
{
    bool has_few = entity_number(model, KEY_SHORT_RECORD, 0) != 0;
    for (size_t skill = SHORT_SKILLS + 1; skill <= MOST_FIELD_NUMBERS; skill++)
        has_few = has_few && !entity_has(model, key_numbered("skill", skill).text);
    return has_few;
}

void put_object_notes(output *out, const object_list *list)
{
    put_notes(out, list->map->notes, "", "\r\n");
    for (size_t i = 0; i < list->objects.count; i++) {
        const listed_object *o = &list->objects.items[i];
        if (o->kind == OBJECT_BLOCK)
            put_notes_of(out, "block", o->number, o->block->notes);
        else if (!entity_is(o->entity, CLASS_PATH_NODE))
            put_notes_of(out, "object", i, o->entity->notes);
    }
}
