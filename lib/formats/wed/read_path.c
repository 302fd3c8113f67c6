/* A path, as one entity for each node, linked by name. */
#include "formats/wed/reader.h"

#define NO_EDGE SIZE_MAX

typedef struct node {
    mapconv_entity entity;
    vec3 origin;
    double skills[NODE_SKILLS];
    size_t first_edge, last_edge, edge_count;
} node;

typedef struct edge {
    size_t to;
    double numbers[COUNT_OF(edge_keys)];
    size_t next; /* of the same node */
} edge;

typedef struct path {
    slice word;   /* its name in the file */
    slice name;   /* the same as a value, made unique */
    bool renamed; /* for that */
    bool sorted;  /* its edges are in the order of their nodes */
    ARRAY(node) nodes;
    ARRAY(edge) edges;
} path;

static bool read_name(reader *r, path *p)
{
    if (!lexer_word(&r->lexer, &p->word, "the path's name"))
        return false;
    put_word_as_value(&r->value, p->word);
    while (table_get(&r->used_path_names, output_text(&r->value)) && !r->value.failed) {
        put_char(&r->value, '~');
        put_count(&r->value, r->path_names.count + 1);
        p->renamed = true;
    }
    table_entry *used = table_add(&r->used_path_names, output_text(&r->value));
    p->name = arena_text(map_arena(r->map), output_text(&r->value));
    r->value.length = 0;
    return used && p->name.bytes && array_push(&r->path_names, p->name) && ++used->value;
}

static bool read_nodes(reader *r, path *p, size_t count, size_t notes_mark)
{
    while (p->nodes.count < count) {
        node n = {.entity.open = source_here(r), .first_edge = NO_EDGE};
        if (!take_comments(r, &n.entity.open) ||
            !lexer_take_notes(&r->lexer, r->map, notes_mark, &n.entity.notes) ||
            !lexer_vec3(&r->lexer, &n.origin, "a node's place") || !array_push(&p->nodes, n))
            return false;
    }
    for (size_t i = 0; i < count * NODE_SKILLS; i++)
        if (!lexer_number(&r->lexer, &p->nodes.items[i / NODE_SKILLS].skills[i % NODE_SKILLS],
                          "a node's skill"))
            return false;
    return true;
}

static bool read_edge(reader *r, path *p, size_t *latest_from)
{
    lexer *l = &r->lexer;
    size_t from;
    edge e = {.next = NO_EDGE};
    if (!lexer_count(l, &from, 1, p->nodes.count, "the node that an edge leaves") ||
        !lexer_count(l, &e.to, 1, p->nodes.count, "the node that an edge reaches"))
        return false;
    for (size_t i = 0; i < COUNT_OF(e.numbers); i++)
        if (!lexer_number(l, &e.numbers[i], "an edge"))
            return false;
    node *n = &p->nodes.items[from - 1];
    if (n->edge_count == MOST_NODE_EDGES)
        return report_fail(l->report, lexer_place(l), "too-large",
                           "node %zu is over the limit of %d edges", from, MOST_NODE_EDGES);
    e.numbers[0] -= edge_length(n->origin, p->nodes.items[e.to - 1].origin);
    e.numbers[0] = number_tidy(e.numbers[0], 1e-9);
    *(n->edge_count++ ? &p->edges.items[n->last_edge].next : &n->first_edge) = p->edges.count;
    n->last_edge = p->edges.count;
    p->sorted = p->sorted && from >= *latest_from;
    *latest_from = from;
    return array_push(&p->edges, e);
}

static bool read_nodes_and_edges(reader *r, path *p, size_t notes_mark)
{
    lexer *l = &r->lexer;
    size_t room = (size_t)(l->end - l->at) + 64;
    size_t nodes;
    size_t total;
    if (!lexer_count(l, &nodes, 0, room, "the nodes that the file has room for") ||
        !lexer_count(l, &total, 3 * nodes, nodes ? 4 * room : 0, "3 a node and 2 an edge"))
        return false;
    if ((total - 3 * nodes) % 2)
        return report_fail(l->report, lexer_place(l), "bad-count",
                           "expected 3 for each of %zu nodes and 2 for each edge, found %zu", nodes,
                           total);
    if (!read_nodes(r, p, nodes, notes_mark))
        return false;
    for (size_t from = 0; p->edges.count < (total - 3 * nodes) / 2;)
        if (!read_edge(r, p, &from))
            return false;
    return true;
}

static bool add_node_name(reader *r, const char *key, const path *p, size_t number)
{
    put_text(&r->value, p->name);
    put_char(&r->value, '_');
    put_count(&r->value, number);
    return add_value(r, key);
}

static bool add_edges(reader *r, const path *p, const node *n)
{
    bool ok = true;
    for (size_t at = n->first_edge, i = 0; ok && at != NO_EDGE; at = p->edges.items[at].next, i++) {
        const edge *e = &p->edges.items[at];
        ok = add_node_name(r, edge_key("target", i).text, p, e->to);
        for (size_t k = 0; ok && k < COUNT_OF(edge_keys); k++)
            ok = e->numbers[k] == 0 ||
                 add_numbers(r, edge_key(edge_keys[k], i).text, &e->numbers[k], 1);
        if (ok && !p->sorted)
            ok = add_numbers(r, edge_key("order", i).text, &(double){(double)at + 1}, 1);
    }
    return ok;
}

static bool add_path_keys(reader *r, const path *p, const char *class)
{
    return add_text(r, "classname", text_of(class)) && add_text(r, KEY_PATH, p->name) &&
           (!p->renamed || add_word(r, "path_name", p->word));
}

static bool add_node(reader *r, const path *p, size_t index)
{
    const node *n = &p->nodes.items[index];
    return add_path_keys(r, p, CLASS_PATH_NODE) &&
           add_numbers(r, "node", &(double){(double)index + 1}, 1) &&
           add_numbers(r, "origin", (double[]){n->origin.x, n->origin.y, n->origin.z}, 3) &&
           add_node_name(r, "targetname", p, index + 1) && add_edges(r, p, n) &&
           add_skills(r, n->skills, NODE_SKILLS) && add_entity(r, n->entity);
}

bool read_path(reader *r, size_t notes_mark)
{
    path p = {.sorted = true};
    bool ok = read_name(r, &p) && read_nodes_and_edges(r, &p, notes_mark);
    for (size_t i = 0; ok && i < p.nodes.count; i++)
        ok = add_node(r, &p, i);
    if (ok && !p.nodes.count)
        ok = add_path_keys(r, &p, CLASS_EMPTY_PATH);
    free(p.nodes.items);
    free(p.edges.items);
    return ok;
}

void link_paths(reader *r)
{
    for (size_t e = 0; e < r->entities.count; e++) {
        const mapconv_entity *entity = &r->entities.items[e];
        for (size_t i = 0; i < entity->pair_count; i++) {
            mapconv_pair *pair = &entity->pairs[i];
            double number;
            if (text_is(pair->key, KEY_PATH_NUMBER) && number_parse(pair->value, &number) &&
                number_is_whole(number) && number >= 1 && number <= (double)r->path_names.count) {
                pair->key = text_of(KEY_PATH);
                pair->value = r->path_names.items[(size_t)number - 1];
            }
        }
    }
}
