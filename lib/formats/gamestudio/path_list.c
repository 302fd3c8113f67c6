/* Nodes are sorted by their "node" keys, and their "target" keys give the edges. */
#include "formats/gamestudio/path_list.h"

struct listed_path {
    const mapconv_entity *first_entity;
    size_t first_node, node_count;
};

bool is_path_part(const mapconv_entity *entity)
{
    return entity_is(entity, CLASS_PATH_NODE) || entity_is(entity, CLASS_EMPTY_PATH);
}

static int compare_nodes(const void *left, const void *right)
{
    const listed_node *a = left;
    const listed_node *b = right;
    if (a->path != b->path)
        return a->path < b->path ? -1 : 1;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->entity > b->entity) - (a->entity < b->entity);
}

static int compare_edges(const void *left, const void *right)
{
    const linked_edge *a = left;
    const linked_edge *b = right;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

static bool add_part(path_list *list, const mapconv_entity *entity)
{
    table_entry *entry = table_add(&list->numbers, mapconv_value(entity, KEY_PATH));
    if (!entry || (!entry->value && !array_push(&list->paths, (struct listed_path){entity})))
        return false;
    entry->value = entry->value ? entry->value : list->paths.count;
    /* An empty path's entity is no node, so it sorts last, where it is easy to leave out. */
    bool is_node = entity_is(entity, CLASS_PATH_NODE);
    double number = is_node ? entity_number(entity, "node", NUMBER_LARGEST) : HUGE_VAL;
    list->paths.items[entry->value - 1].node_count += is_node;
    return array_push(&list->nodes, (listed_node){entity, entry->value, number});
}

bool list_paths(path_list *list, const mapconv_map *map)
{
    for (size_t i = 0; i < map->entity_count; i++)
        if (is_path_part(&map->entities[i]) && !add_part(list, &map->entities[i]))
            return false;
    if (list->nodes.count)
        qsort(list->nodes.items, list->nodes.count, sizeof *list->nodes.items, compare_nodes);
    for (size_t i = list->nodes.count; i--;)
        list->paths.items[list->nodes.items[i].path - 1].first_node = i;
    return true;
}

void path_list_free(path_list *list)
{
    table_free(&list->numbers);
    free(list->nodes.items);
    free(list->paths.items);
}

size_t path_number_of(const path_list *list, const mapconv_entity *entity)
{
    return table_get(&list->numbers, mapconv_value(entity, KEY_PATH));
}

slice path_name_of(const mapconv_entity *part)
{
    return mapconv_value(part, entity_has(part, "path_name") ? "path_name" : KEY_PATH);
}

bool starts_path(const path_list *list, const mapconv_entity *part)
{
    return list->paths.items[path_number_of(list, part) - 1].first_entity == part;
}

vec3 node_origin(const linked_path *p, size_t number)
{
    vec3 origin;
    entity_origin(p->nodes[number - 1].entity, &origin);
    return vec3_tidy(origin, 1e-9);
}

/* A target that is no node of this path makes no edge. */
static bool link_edge(linked_path *p, const table *node_numbers, size_t from, size_t index)
{
    const mapconv_entity *entity = p->nodes[from - 1].entity;
    slice target = mapconv_value(entity, edge_key("target", index).text);
    size_t to = target.length ? table_get(node_numbers, target) : 0;
    if (!to)
        return true;
    linked_edge e = {entity_number(entity, edge_key("order", index).text, HUGE_VAL),
                     p->edges.count,
                     {(double)from, (double)to}};
    for (size_t k = 0; k < COUNT_OF(edge_keys); k++)
        e.numbers[2 + k] = entity_number(entity, edge_key(edge_keys[k], index).text, 0);
    e.numbers[2] += edge_length(node_origin(p, from), node_origin(p, to));
    return array_push(&p->edges, e);
}

static size_t edge_slots(const mapconv_entity *entity)
{
    double most = 1;
    for (size_t i = 0; i < entity->pair_count; i++) {
        slice key = entity->pairs[i].key;
        double number;
        if (text_starts(key, "target") && number_parse(text_after(key, strlen("target")), &number))
            most = greater(most, lesser(number, MOST_NODE_EDGES));
    }
    return (size_t)most;
}

static bool find_edges(linked_path *p, table *node_numbers)
{
    for (size_t i = 0; i < p->node_count; i++) {
        table_entry *entry =
            table_add(node_numbers, mapconv_value(p->nodes[i].entity, "targetname"));
        if (!entry)
            return false;
        entry->value = entry->value ? entry->value : i + 1;
    }
    for (size_t from = 1; from <= p->node_count; from++)
        for (size_t i = 0, slots = edge_slots(p->nodes[from - 1].entity); i < slots; i++)
            if (!link_edge(p, node_numbers, from, i))
                return false;
    if (p->edges.count)
        qsort(p->edges.items, p->edges.count, sizeof *p->edges.items, compare_edges);
    return true;
}

bool link_path(const path_list *list, const mapconv_entity *part, linked_path *p)
{
    const struct listed_path *listed = &list->paths.items[path_number_of(list, part) - 1];
    const listed_node *first = &list->nodes.items[listed->first_node];
    *p = (linked_path){first, listed->node_count};
    table node_numbers = {0}; /* each node's number from 1, by its targetname */
    bool ok = find_edges(p, &node_numbers);
    table_free(&node_numbers);
    return ok;
}
