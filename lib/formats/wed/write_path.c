/* The entities of a path's nodes, as one block. */
#include "formats/wed/writer.h"

typedef struct edge {
    double order;
    size_t place; /* as found, to settle ties */
    double numbers[2 + COUNT_OF(edge_keys)];
} edge;

typedef struct path {
    const listed_node *nodes;
    size_t node_count;
    table node_numbers; /* by targetname, from 1 */
    ARRAY(edge) edges;
} path;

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
    const edge *a = left;
    const edge *b = right;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

bool find_paths(writer *w)
{
    for (size_t i = 0; i < w->map->entity_count; i++) {
        const mapconv_entity *entity = &w->map->entities[i];
        if (!is_path_part(entity))
            continue;
        table_entry *entry = table_add(&w->path_numbers, mapconv_value(entity, KEY_PATH));
        if (!entry)
            return false;
        entry->value = entry->value ? entry->value : w->path_numbers.count;
        /* What is no node sorts last, where it is easy to leave out. */
        double number = entity_is(entity, CLASS_PATH_NODE)
                            ? entity_number(entity, "node", NUMBER_LARGEST)
                            : HUGE_VAL;
        if (!array_push(&w->nodes, (listed_node){entity, entry->value, number}))
            return false;
    }
    if (w->nodes.count)
        qsort(w->nodes.items, w->nodes.count, sizeof *w->nodes.items, compare_nodes);
    return true;
}

bool starts_path(const writer *w, const mapconv_entity *entity)
{
    return w->nodes_written < w->nodes.count &&
           table_get(&w->path_numbers, mapconv_value(entity, KEY_PATH)) ==
               w->nodes.items[w->nodes_written].path;
}

static vec3 node_origin(const path *p, size_t number)
{
    vec3 origin;
    entity_origin(p->nodes[number - 1].entity, &origin);
    return vec3_tidy(origin, 1e-9);
}

/* A target that is no node of this path makes no edge. */
static bool add_edge(path *p, size_t from, size_t index)
{
    const mapconv_entity *entity = p->nodes[from - 1].entity;
    slice target = mapconv_value(entity, edge_key("target", index).text);
    size_t to = target.length ? table_get(&p->node_numbers, target) : 0;
    if (!to)
        return true;
    edge e = {entity_number(entity, edge_key("order", index).text, HUGE_VAL),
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

static bool find_edges(path *p)
{
    for (size_t i = 0; i < p->node_count; i++) {
        table_entry *entry =
            table_add(&p->node_numbers, mapconv_value(p->nodes[i].entity, "targetname"));
        if (!entry)
            return false;
        entry->value = entry->value ? entry->value : i + 1;
    }
    for (size_t from = 1; from <= p->node_count; from++)
        for (size_t i = 0, slots = edge_slots(p->nodes[from - 1].entity); i < slots; i++)
            if (!add_edge(p, from, i))
                return false;
    if (p->edges.count)
        qsort(p->edges.items, p->edges.count, sizeof *p->edges.items, compare_edges);
    return true;
}

static void put_path(writer *w, const path *p)
{
    const mapconv_entity *first = p->nodes[0].entity;
    begin_record(w, p->node_count ? NULL : first, "path");
    put_count(&w->out, BLOCK_PATH);
    next_line(w, "\t");
    put_value_as_word(
        &w->out, mapconv_value(first, entity_has(first, "path_name") ? "path_name" : KEY_PATH));
    next_line(w, "\t");
    put_count(&w->out, p->node_count);
    next_line(w, "\t");
    put_count(&w->out, 3 * p->node_count + 2 * p->edges.count);
    for (size_t i = 0; i < p->node_count; i++) {
        next_line(w, "");
        put_comment_lines(&w->out, source_lead(&p->nodes[i].entity->open), "\t", w->newline);
        put_notes(&w->out, p->nodes[i].entity->notes, "\t", w->newline);
        put_char(&w->out, '\t');
        put_vec3(&w->out, node_origin(p, i + 1));
    }
    for (size_t i = 0; i < p->node_count; i++) {
        next_line(w, "\t");
        put_skills(&w->out, p->nodes[i].entity, NODE_SKILLS);
    }
    for (size_t i = 0; i < p->edges.count; i++) {
        next_line(w, "\t");
        put_tidy_numbers(&w->out, p->edges.items[i].numbers, COUNT_OF(p->edges.items[i].numbers));
    }
    end_record(w);
}

bool write_next_path(writer *w)
{
    path p = {.nodes = &w->nodes.items[w->nodes_written]};
    for (; w->nodes_written < w->nodes.count &&
           w->nodes.items[w->nodes_written].path == p.nodes[0].path;
         w->nodes_written++)
        p.node_count += w->nodes.items[w->nodes_written].number != HUGE_VAL;
    bool ok = find_edges(&p);
    if (ok)
        put_path(w, &p);
    table_free(&p.node_numbers);
    free(p.edges.items);
    return ok;
}
