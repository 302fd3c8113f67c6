#include "geometry/whittle.h"

#define NONE UINT32_MAX

typedef struct linked_vertex {
    vec3 point;
    uint32_t out;   /* an edge that leaves it; NONE once it has been cut off */
    uint32_t stamp; /* of the latest cut that has set the rest */
    double height;
    uint32_t rim;  /* the edge of the rim that leaves it, or NONE */
    bool is_taken; /* into `front` */
} linked_vertex;

/* One side of an edge, which runs round its facet. */
typedef struct linked_edge {
    uint32_t from, next, previous, twin, facet;
} linked_edge;

typedef struct linked_facet {
    uint32_t side;
    uint32_t edge; /* NONE once it has been cut off */
} linked_facet;

/* Either an edge whose own facet goes, or a new one that is to join two edges of a facet that
 * stays.
 */
typedef struct rim_edge {
    uint32_t from, to;
    uint32_t edge;          /* NONE if it is new */
    uint32_t before, after; /* those two */
} rim_edge;

typedef struct edge_key {
    uint64_t ends;
    uint32_t edge;
} edge_key;

static int compare_keys(const void *first, const void *second)
{
    const edge_key *a = first;
    const edge_key *b = second;
    return a->ends != b->ends ? (a->ends > b->ends) - (a->ends < b->ends)
                              : (a->edge > b->edge) - (a->edge < b->edge);
}

static void link_facet(whittler *w, const polyhedron *solid, uint32_t number)
{
    facet f = solid->facets.items[number];
    w->facets.items[number] = (linked_facet){f.side, f.first};
    for (uint32_t i = 0; i < f.count; i++) {
        uint32_t at = f.first + i;
        uint32_t next = f.first + (i + 1) % f.count;
        uint32_t from = solid->corners.items[at];
        uint32_t to = solid->corners.items[next];
        w->edges.items[at] =
            (linked_edge){from, next, f.first + (i + f.count - 1) % f.count, at, number};
        w->keys.items[at] =
            (edge_key){from < to ? (uint64_t)from << 32 | to : (uint64_t)to << 32 | from, at};
        w->vertices.items[from].out = at;
    }
}

/* A solid is closed, so its edges come in pairs. */
bool whittle_begin(whittler *w, const polyhedron *solid)
{
    size_t count = solid->corners.count;
    if (!array_resize(&w->vertices, solid->vertices.count) || !array_resize(&w->edges, count) ||
        !array_resize(&w->facets, solid->facets.count) || !array_resize(&w->keys, count))
        return false;
    for (size_t i = 0; i < w->vertices.count; i++)
        w->vertices.items[i] = (linked_vertex){solid->vertices.items[i], NONE};
    for (uint32_t i = 0; i < w->facets.count; i++)
        link_facet(w, solid, i);
    qsort(w->keys.items, count, sizeof *w->keys.items, compare_keys);
    for (size_t i = 0; i + 1 < count; i += 2) {
        w->edges.items[w->keys.items[i].edge].twin = w->keys.items[i + 1].edge;
        w->edges.items[w->keys.items[i + 1].edge].twin = w->keys.items[i].edge;
    }
    w->stamp = 0;
    w->hint = solid->corners.items[0];
    return true;
}

bool whittle_end(whittler *w, polyhedron *solid)
{
    const linked_edge *edges = w->edges.items;
    bool ok = true;
    solid->vertices.count = solid->facets.count = solid->corners.count = 0;
    for (linked_vertex *v = w->vertices.items;
         ok && v < END_OF(w->vertices.items, w->vertices.count); v++) {
        v->rim = (uint32_t)solid->vertices.count; /* its new number */
        ok = v->out == NONE || array_push(&solid->vertices, v->point);
    }
    for (const linked_facet *f = w->facets.items;
         ok && f < END_OF(w->facets.items, w->facets.count); f++) {
        facet made = {f->side, (uint32_t)solid->corners.count, 0};
        for (uint32_t at = f->edge; ok && at != NONE && (!made.count || at != f->edge);
             at = edges[at].next, made.count++)
            ok = array_push(&solid->corners, w->vertices.items[edges[at].from].rim);
        ok = ok && (!made.count || array_push(&solid->facets, made));
    }
    return ok;
}

static linked_vertex *judged(whittler *w, uint32_t number)
{
    linked_vertex *v = &w->vertices.items[number];
    if (v->stamp != w->stamp)
        *v =
            (linked_vertex){v->point, v->out, w->stamp, plane_height(&w->by.plane, v->point), NONE};
    return v;
}

/* 1 in front of the plane, -1 behind it, and 0 on it. */
static int verdict_on(whittler *w, uint32_t vertex)
{
    double height = judged(w, vertex)->height;
    return (height > w->by.on_plane) - (height < -w->by.on_plane);
}

static uint32_t end_of(const whittler *w, uint32_t edge)
{
    return w->edges.items[w->edges.items[edge].next].from;
}

/* The next edge that leaves the same vertex, or NONE after the last. */
static uint32_t next_around(const whittler *w, uint32_t edge)
{
    uint32_t next = w->edges.items[w->edges.items[edge].previous].twin;
    return next == w->vertices.items[w->edges.items[edge].from].out ? NONE : next;
}

/* Climbs from the latest cut. Rounding may have made a false summit, so then all are tried. */
static uint32_t find_front(whittler *w)
{
    uint32_t best = w->hint;
    for (uint32_t at = NONE; at != best && verdict_on(w, best) < 1;) {
        at = best;
        for (uint32_t e = w->vertices.items[at].out; e != NONE && verdict_on(w, best) < 1;
             e = next_around(w, e))
            best = judged(w, end_of(w, e))->height > judged(w, best)->height ? end_of(w, e) : best;
    }
    for (uint32_t i = 0; verdict_on(w, best) < 1 && i < w->vertices.count; i++)
        best = w->vertices.items[i].out == NONE ? best : i;
    return verdict_on(w, best) < 1 ? NONE : best;
}

/* Puts a new edge from that vertex after this one, in the same facet. There must be room. */
static uint32_t add_edge_after(whittler *w, uint32_t previous, uint32_t from, uint32_t opposite)
{
    linked_edge *edges = w->edges.items;
    uint32_t made = (uint32_t)w->edges.count++;
    edges[made] =
        (linked_edge){from, edges[previous].next, previous, opposite, edges[previous].facet};
    edges[edges[previous].next].previous = made;
    edges[previous].next = made;
    return made;
}

/* The edge leads from in front of the plane to behind it, and is given a vertex on it. */
static bool split_edge(whittler *w, uint32_t edge)
{
    const linked_vertex *front = judged(w, w->edges.items[edge].from);
    const linked_vertex *back = judged(w, end_of(w, edge));
    double part = back->height / (back->height - front->height);
    vec3 point = vec3_add(back->point, vec3_scale(vec3_sub(front->point, back->point), part));
    uint32_t vertex = (uint32_t)w->vertices.count;
    uint32_t twin = w->edges.items[edge].twin;
    if (!array_reserve(&w->edges, w->edges.count + 2) ||
        !array_push(&w->vertices, ((linked_vertex){point, 0, w->stamp, 0, NONE})))
        return false;
    w->vertices.items[vertex].out = w->edges.items[twin].twin =
        add_edge_after(w, edge, vertex, twin);
    w->edges.items[edge].twin = add_edge_after(w, twin, vertex, edge);
    return true;
}

static bool take_vertex(whittler *w, uint32_t vertex)
{
    judged(w, vertex)->is_taken = true;
    return array_push(&w->front, vertex);
}

/* Afterwards, every edge that leads away from what is in front ends on the plane. */
static bool gather_front(whittler *w, uint32_t first)
{
    w->front.count = 0;
    bool ok = take_vertex(w, first);
    for (size_t i = 0; ok && i < w->front.count; i++) {
        for (uint32_t e = w->vertices.items[w->front.items[i]].out; ok && e != NONE;
             e = next_around(w, e)) {
            uint32_t to = end_of(w, e);
            if (verdict_on(w, to) < 0)
                ok = split_edge(w, e);
            else if (verdict_on(w, to) > 0 && !judged(w, to)->is_taken)
                ok = take_vertex(w, to);
        }
    }
    return ok;
}

/* The rim's part in the facet of an edge that leads away. `is_plain` is cleared if that facet comes
 * out in front more than once. */
static bool trace_rim(whittler *w, uint32_t away, bool *is_plain)
{
    const linked_edge *edges = w->edges.items;
    uint32_t entry = away;
    while (verdict_on(w, edges[entry].from) > 0)
        entry = edges[entry].previous;
    uint32_t at = edges[away].next;
    while (at != entry && !verdict_on(w, end_of(w, at)))
        at = edges[at].next;
    *is_plain &= at == entry || verdict_on(w, end_of(w, at)) < 0;
    if (at != entry)
        return array_push(&w->rim, ((rim_edge){end_of(w, away), edges[entry].from, NONE,
                                               edges[entry].previous, edges[away].next}));
    for (at = edges[away].next; at != entry; at = edges[at].next)
        if (!array_push(&w->rim, ((rim_edge){edges[at].from, end_of(w, at), at})))
            return false;
    return true;
}

/* Whether it is one loop that passes no vertex twice. */
static bool rim_is_closed(whittler *w)
{
    const rim_edge *rim = w->rim.items;
    for (uint32_t i = 0; i < w->rim.count; i++) {
        if (judged(w, rim[i].from)->rim != NONE)
            return false;
        judged(w, rim[i].from)->rim = i;
    }
    size_t count = 0;
    for (uint32_t at = 0; w->rim.count >= 3 && at != NONE && count < w->rim.count; count++) {
        at = judged(w, rim[at].to)->rim;
        if (!at)
            return count + 1 == w->rim.count;
    }
    return false;
}

static void drop_front(whittler *w)
{
    for (size_t i = 0; i < w->front.count; i++) {
        linked_vertex *v = &w->vertices.items[w->front.items[i]];
        for (uint32_t e = v->out; e != NONE; e = next_around(w, e))
            w->facets.items[w->edges.items[e].facet].edge = NONE;
        v->out = NONE;
    }
}

static bool close_rim(whittler *w)
{
    uint32_t lid = (uint32_t)w->facets.count;
    if (!array_reserve(&w->edges, w->edges.count + 2 * w->rim.count) ||
        !array_reserve(&w->facets, lid + 1))
        return false;
    drop_front(w);
    linked_edge *edges = w->edges.items;
    for (rim_edge *r = w->rim.items; r < END_OF(w->rim.items, w->rim.count); r++) {
        if (r->edge == NONE) {
            r->edge = (uint32_t)w->edges.count++;
            edges[r->before].next = r->after;
            uint32_t inner = add_edge_after(w, r->before, r->to, r->edge);
            edges[r->edge] = (linked_edge){r->from, .twin = inner};
            w->facets.items[edges[inner].facet].edge = inner;
        }
        w->vertices.items[r->from].out = r->edge;
    }
    for (const rim_edge *r = w->rim.items; r < END_OF(w->rim.items, w->rim.count); r++) {
        edges[r->edge].facet = lid;
        edges[r->edge].next = w->vertices.items[r->to].out;
        edges[edges[r->edge].next].previous = r->edge;
    }
    w->facets.items[w->facets.count++] = (linked_facet){w->by.side, w->rim.items->edge};
    w->hint = w->rim.items->from;
    return true;
}

/* Where the rim is in any way odd, the plain cut decides. */
cut_result whittle(whittler *w, knife *k, polyhedron *solid, cut by)
{
    w->by = by;
    w->stamp++;
    w->rim.count = 0;
    uint32_t first = find_front(w);
    if (first == NONE)
        return CUT_MISSED;
    bool is_plain = true;
    bool ok = gather_front(w, first);
    for (size_t i = 0; ok && i < w->front.count; i++)
        for (uint32_t e = w->vertices.items[w->front.items[i]].out; ok && e != NONE;
             e = next_around(w, e))
            ok = verdict_on(w, end_of(w, e)) > 0 || trace_rim(w, e, &is_plain);
    if (ok && is_plain && rim_is_closed(w))
        return close_rim(w) ? CUT_MADE : CUT_FAILED;
    cut_result result = ok && whittle_end(w, solid) ? polyhedron_cut(k, solid, by) : CUT_FAILED;
    return result == CUT_FAILED || !whittle_begin(w, solid) ? CUT_FAILED : result;
}

void whittler_free(whittler *w)
{
    void *lists[] = {w->vertices.items, w->edges.items, w->facets.items,
                     w->front.items,    w->rim.items,   w->keys.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
}
