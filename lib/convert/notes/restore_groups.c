/* A format that has groups of its own numbers them afresh, so the ids in its file are not the ones
 * that the notes restore. Whatever is new or has been edited goes where the file has it. */
#include "convert/notes/restorer.h"
#include "model/groups.h"

/* One that is new gets an id that no other has. */
static bool settle_ids(restorer *r)
{
    double highest = 0;
    bool has_noted = false;
    for (size_t i = 0; i < r->entities.count; i++) {
        double id = 0;
        numbers_parse(container_id(&r->entities.items[i].entity), &id, 1);
        highest = greater(highest, floor(lesser(id, UINT32_MAX)));
        has_noted |= r->entities.items[i].noted_id.length > 0;
    }
    for (size_t i = 0; has_noted && i < r->map->entity_count; i++) {
        restored_entity *e = &r->entities.items[i];
        bool is_new = entity_is_container(&e->entity) && !e->replaced;
        char id[NUMBER_SIZE];
        slice wanted = is_new ? text_between(id, number_print(++highest, id)) : e->noted_id;
        if (wanted.length && !container_set_id(r->map, &e->entity, wanted))
            return false;
    }
    return true;
}

bool restore_groups(restorer *r)
{
    size_t count = r->map->entity_count;
    group_node *tree = group_tree(r->map->entities, count);
    bool ok = tree && settle_ids(r);
    for (size_t i = 0; ok && i < count; i++) {
        restored_entity *e = &r->entities.items[i];
        size_t parent = tree[i].parent;
        if (!e->replaced || e->is_edited)
            ok = entity_join(r->map, &e->entity,
                             parent == NO_NODE ? NULL : &r->entities.items[parent].entity);
    }
    free(tree);
    return ok;
}
