/* A path. */
#include "formats/gamestudio/path.h"
#include "formats/wed/reader.h"

static bool read_nodes(reader *r, path *p, size_t count, size_t notes_mark)
{
    while (p->nodes.count < count) {
        path_node n = {.entity.open = source_here(&r->lexer)};
        if (!take_comments(r, &n.entity.open) ||
            !lexer_take_notes(&r->lexer, r->builder.base.map, notes_mark, &n.entity.notes) ||
            !lexer_vec3(&r->lexer, &n.origin, "a node's place") || !array_push(&p->nodes, n))
            return false;
    }
    for (size_t i = 0; i < count * NODE_SKILLS; i++)
        if (!lexer_number(&r->lexer, &p->nodes.items[i / NODE_SKILLS].skills[i % NODE_SKILLS],
                          "a node's skill"))
            return false;
    return true;
}

static bool read_edge(reader *r, path *p)
{
    lexer *l = &r->lexer;
    size_t from;
    path_edge e = {0};
    if (!lexer_count(l, &from, 1, p->nodes.count, "the node that an edge leaves") ||
        !lexer_count(l, &e.to, 1, p->nodes.count, "the node that an edge reaches"))
        return false;
    for (size_t i = 0; i < COUNT_OF(e.numbers); i++)
        if (!lexer_number(l, &e.numbers[i], "an edge"))
            return false;
    if (!has_room_for_edge(p, from))
        return report_fail(l->report, lexer_place(l), "too-large",
                           "node %zu is over the limit of %d edges", from, MOST_NODE_EDGES);
    return add_edge(p, from, e);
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
    while (p->edges.count < (total - 3 * nodes) / 2)
        if (!read_edge(r, p))
            return false;
    return true;
}

bool read_path(reader *r, size_t notes_mark)
{
    path p = {0};
    bool ok = lexer_word(&r->lexer, &p.word, "the path's name") &&
              read_nodes_and_edges(r, &p, notes_mark) && add_path(&r->builder, &p);
    path_close(&p);
    return ok;
}
