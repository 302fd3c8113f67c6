/* Makes a path's entities. Each node gets a name from its path and its number, and each edge
 * becomes a numbered "target" key of the node that the edge leaves. */
#include "formats/gamestudio/path.h"

bool add_edge(path *p, size_t from, path_edge e)
{
    path_node *n = &p->nodes.items[from - 1];
    e.numbers[0] -= edge_length(n->origin, p->nodes.items[e.to - 1].origin);
    e.numbers[0] = number_tidy(e.numbers[0], 1e-9);
    *(n->edge_count++ ? &p->edges.items[n->last_edge].next : &n->first_edge) = p->edges.count;
    n->last_edge = p->edges.count;
    p->is_unsorted |= from < p->latest_from;
    p->latest_from = from;
    return array_push(&p->edges, e);
}

static bool name_path(builder *b, path *p)
{
    put_word_as_value(&b->value, p->word);
    while (table_get(&b->used_path_names, output_text(&b->value)) && !b->value.failed) {
        put_char(&b->value, '~');
        put_count(&b->value, b->path_names.count + 1);
        p->is_renamed = true;
    }
    table_entry *used = table_add(&b->used_path_names, output_text(&b->value));
    p->name = arena_text(map_arena(b->base.map), output_text(&b->value));
    b->value.length = 0;
    return used && p->name.bytes && array_push(&b->path_names, p->name) && ++used->value;
}

static bool add_node_name(builder *b, const char *key, const path *p, size_t number)
{
    put_text(&b->value, p->name);
    put_char(&b->value, '_');
    put_count(&b->value, number);
    return add_value(b, key);
}

static bool add_edges(builder *b, const path *p, const path_node *n)
{
    bool ok = true;
    for (size_t at = n->first_edge, i = 0; ok && i < n->edge_count;
         at = p->edges.items[at].next, i++) {
        const path_edge *e = &p->edges.items[at];
        ok = add_node_name(b, edge_key("target", i).text, p, e->to);
        for (size_t k = 0; ok && k < COUNT_OF(edge_keys); k++)
            ok = e->numbers[k] == 0 ||
                 add_numbers(b, edge_key(edge_keys[k], i).text, &e->numbers[k], 1);
        if (ok && p->is_unsorted)
            ok = add_numbers(b, edge_key("order", i).text, &(double){(double)at + 1}, 1);
    }
    return ok;
}

static bool add_path_keys(builder *b, const path *p, const char *class)
{
    return add_text(b, "classname", text_of(class)) && add_text(b, KEY_PATH, p->name) &&
           (!p->is_renamed || add_word(b, "path_name", p->word));
}

static bool add_node(builder *b, const path *p, size_t index)
{
    const path_node *n = &p->nodes.items[index];
    return add_path_keys(b, p, CLASS_PATH_NODE) &&
           add_numbers(b, "node", &(double){(double)index + 1}, 1) &&
           add_numbers(b, "origin", (double[]){n->origin.x, n->origin.y, n->origin.z}, 3) &&
           add_node_name(b, "targetname", p, index + 1) && add_edges(b, p, n) &&
           add_skills(b, n->skills, NODE_SKILLS) && add_entity(b, n->entity);
}

bool add_path(builder *b, path *p)
{
    bool ok = name_path(b, p);
    for (size_t i = 0; ok && i < p->nodes.count; i++)
        ok = add_node(b, p, i);
    return ok && (p->nodes.count || add_path_keys(b, p, CLASS_EMPTY_PATH));
}

void path_close(path *p)
{
    free(p->nodes.items);
    free(p->edges.items);
}
