/* Doors that open as one. Some games link those that touch, some a team, and some a name. */
#include "convert/entities/steps.h"
#include "games/vocabulary.h"

typedef struct door {
    level_entity *level_entity;
    size_t leader; /* on the way to its group's first door */

    /* Of the first door. */
    size_t group_size;
    slice name, team; /* that the group is to have */
    bool has_several_names;
} door;

typedef struct doors {
    level_entities *level_entities;
    ARRAY(door) list;
    ARRAY(boxed) tree;
    size_t at_hand, visits;
} doors;

/* A door in a heap is compared with no more than this, or the work would be quadratic. */
enum {
    MOST_NEIGHBOURS = 256
};

static slice name_of(const door *d)
{
    return facts_value(&d->level_entity->edit.was, "targetname");
}

static door *first_of_group(doors *d, size_t index)
{
    door *list = d->list.items;
    while (list[index].leader != index)
        index = list[index].leader = list[list[index].leader].leader;
    return &list[index];
}

static void join(doors *d, size_t one, size_t other)
{
    door *a = first_of_group(d, one);
    door *b = first_of_group(d, other);
    a->leader = b->leader = a < b ? a->leader : b->leader;
}

static bool each_neighbour(doors *d, size_t index, bool (*visit)(void *context, size_t item))
{
    d->at_hand = index;
    d->visits = 0;
    return boxes_search(
        d->tree.items, d->tree.count,
        &(box_search){d->list.items[index].level_entity->edit.was.bounds, visit, d});
}

static bool is_apart(const door *d)
{
    const entity_facts *a = &d->level_entity->edit.was;
    return a->family != FAMILY_DOOR || a->flags & a->game->apart_bit;
}

/* Where a name is the only link, two that touch and have none open at the same step all the same.
 */
static bool join_if_linked(void *context, size_t item)
{
    doors *d = context;
    const door *a = &d->list.items[d->at_hand];
    const door *b = &d->list.items[item];
    if (!is_apart(a) && !is_apart(b) &&
        (d->level_entities->from->door_links == DOOR_LINKS_TOUCH ||
         text_equal(name_of(a), name_of(b))))
        join(d, d->at_hand, item);
    return ++d->visits < MOST_NEIGHBOURS;
}

static bool join_teams(doors *d)
{
    table teams = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < d->list.count; i++) {
        slice team = facts_value(&d->list.items[i].level_entity->edit.was, "team");
        table_entry *first = team.length ? table_add(&teams, team) : &(table_entry){0};
        ok = first != NULL;
        if (ok)
            join(d, i, (first->value = first->value ? first->value : i + 1) - 1);
    }
    table_free(&teams);
    return ok;
}

static bool find_groups(doors *d)
{
    EACH_ENTITY (m, d->level_entities) {
        family f = m->edit.now.family;
        bool is_door = f == FAMILY_DOOR || (f == FAMILY_DOOR_ROTATING &&
                                            d->level_entities->from->door_links == DOOR_LINKS_TEAM);
        if (spawns_in_target(m) && is_door && facts_has_brushes(&m->edit.was) &&
            (!array_push(&d->tree, (boxed){m->edit.was.bounds, d->list.count}) ||
             !array_push(&d->list, (door){m, d->list.count})))
            return false;
    }
    boxes_plant(d->tree.items, d->tree.count);
    if (d->level_entities->from->door_links == DOOR_LINKS_TEAM)
        return join_teams(d);
    for (size_t i = 0; i < d->list.count; i++)
        each_neighbour(d, i, join_if_linked);
    return true;
}

static void count_groups(doors *d)
{
    for (size_t i = 0; i < d->list.count; i++) {
        door *first = first_of_group(d, i);
        slice name = name_of(&d->list.items[i]);
        first->group_size++;
        first->has_several_names |=
            name.length && first->name.length && !text_equal(name, first->name);
        first->name = first->name.length ? first->name : name;
    }
}

/* Each of a group's several names may be other entities' too, so it is passed on to a new one. */
static bool share_name(doors *d, size_t index, table *relayed)
{
    door *own = &d->list.items[index];
    door *first = first_of_group(d, index);
    if (first->has_several_names && own == first)
        first->name = new_name(d->level_entities, "doors");
    if (first->has_several_names && name_of(own).length) {
        table_entry *latest = table_add(relayed, name_of(own));
        if (!latest ||
            (latest->value != first->leader + 1 &&
             !add_relay(d->level_entities, own->level_entity, name_of(own), first->name, 0)))
            return false;
        latest->value = first->leader + 1;
    }
    return !first->name.length || edit_set(&own->level_entity->edit, "targetname", first->name);
}

static bool share_team(doors *d, size_t index)
{
    door *first = first_of_group(d, index);
    entity_edit *r = &d->list.items[index].level_entity->edit;
    if (first->group_size == 1)
        return edit_remove(r, "team");
    first->team = first->team.bytes ? first->team : new_name(d->level_entities, "team");
    return first->team.bytes && edit_set(r, "team", first->team);
}

/* Groups without a name do no harm by joining, but would come apart if their doors were kept apart.
 */
static bool may_touch(void *context, size_t item)
{
    doors *d = context;
    const door *a = first_of_group(d, d->at_hand);
    const door *b = first_of_group(d, item);
    bool may_join = !a->name.length && !b->name.length && a->group_size + b->group_size > 2;
    return (a == b || may_join) && ++d->visits < MOST_NEIGHBOURS;
}

/* As large as the one that Quake puts around a door, and fired as often. */
static bool add_trigger_around(level_entities *c, level_entity *m)
{
    const vec3 reach = {60, 60, 8};
    const box bounds = m->edit.was.bounds;
    slice name = give_new_name(c, &m->edit, "targetname", "door");
    level_entity *trigger = name.bytes ? add_level_entity(c, "multiple", m) : NULL;
    if (!trigger)
        return false;
    trigger->outcome.added =
        (tool_brush){MEANS_TRIGGER, {vec3_sub(bounds.low, reach), vec3_add(bounds.high, reach)}};
    return edit_set(&trigger->edit, "target", name) && edit_set_wait(&trigger->edit, 1);
}

/* The game puts no trigger around a door with that bit. */
static bool keep_apart(doors *d, size_t index)
{
    level_entity *m = d->list.items[index].level_entity;
    entity_edit *r = &m->edit;
    if (r->now.family != FAMILY_DOOR || each_neighbour(d, index, may_touch))
        return true;
    bool can_open = entity_has(r->entity, "targetname") || facts_setting(&r->now, "health") > 0 ||
                    (r->was.family == FAMILY_DOOR && r->was.flags & r->was.game->apart_bit);
    return edit_add_flags(r, d->level_entities->to->apart_bit) &&
           (can_open || add_trigger_around(d->level_entities, m));
}

bool link_doors(level_entities *c)
{
    doors d = {c};
    table relayed = {0};
    bool is_alike = c->from->door_links == c->to->door_links;
    bool ok = find_groups(&d);
    if (ok)
        count_groups(&d);
    for (size_t i = 0; ok && i < d.list.count; i++)
        ok = (is_alike || share_name(&d, i, &relayed)) &&
             (is_alike || c->to->door_links != DOOR_LINKS_TEAM || share_team(&d, i)) &&
             (c->to->door_links != DOOR_LINKS_TOUCH || keep_apart(&d, i));
    table_free(&relayed);
    free(d.list.items);
    free(d.tree.items);
    return ok;
}
