/* A cut climbs along edges to a vertex in front of the plane, and gathers all such vertices from
 * there. It splits the edges that cross the plane, traces the rim that they leave, and closes the
 * rim with a new facet. */
#include "geometry/half_edge.h"

#define NONE UINT32_MAX

typedef struct linked_vertex {
    vec3 point;
    uint32_t out;   /* an edge that leaves the vertex; NONE once the vertex is cut off */
    uint32_t stamp; /* the latest cut that has set the members below */
    double height;
    uint32_t rim;  /* the rim edge that leaves the vertex, or NONE */
    bool is_taken; /* the vertex is in `front` */
} linked_vertex;

/* One side of an edge, which runs round its facet. */
typedef struct half_edge {
    uint32_t from, next, previous, twin, facet;
} half_edge;

typedef struct linked_facet {
    uint32_t side;
    uint32_t edge; /* one of the facet's edges; NONE once the facet is cut off */
} linked_facet;

/* An edge of the rim: either an old edge whose own facet is cut off, or a new one that is to join
 * two edges of a facet that stays. */
typedef struct rim_edge {
    uint32_t from, to;
    uint32_t edge;          /* NONE for a new edge */
    uint32_t before, after; /* the two edges that a new one joins */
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

static void link_facet(half_edge_mesh *h, const polyhedron *solid, uint32_t number)
{
    facet f = solid->facets.items[number];
    h->facets.items[number] = (linked_facet){f.side, f.first};
    for (uint32_t i = 0; i < f.count; i++) {
        uint32_t at = f.first + i;
        uint32_t next = f.first + (i + 1) % f.count;
        uint32_t from = solid->corners.items[at];
        uint32_t to = solid->corners.items[next];
        h->edges.items[at] =
            (half_edge){from, next, f.first + (i + f.count - 1) % f.count, at, number};
        h->keys.items[at] =
            (edge_key){from < to ? (uint64_t)from << 32 | to : (uint64_t)to << 32 | from, at};
        h->vertices.items[from].out = at;
    }
}

/* A solid is closed, so its edges come in pairs. */
bool half_edge_load(half_edge_mesh *h, const polyhedron *solid)
{
    size_t count = solid->corners.count;
    if (!array_resize(&h->vertices, solid->vertices.count) || !array_resize(&h->edges, count) ||
        !array_resize(&h->facets, solid->facets.count) || !array_resize(&h->keys, count))
        return false;
    for (size_t i = 0; i < h->vertices.count; i++)
        h->vertices.items[i] = (linked_vertex){solid->vertices.items[i], NONE};
    for (uint32_t i = 0; i < h->facets.count; i++)
        link_facet(h, solid, i);
    qsort(h->keys.items, count, sizeof *h->keys.items, compare_keys);
    for (size_t i = 0; i + 1 < count; i += 2) {
        h->edges.items[h->keys.items[i].edge].twin = h->keys.items[i + 1].edge;
        h->edges.items[h->keys.items[i + 1].edge].twin = h->keys.items[i].edge;
    }
    h->stamp = 0;
    h->hint = solid->corners.items[0];
    return true;
}

bool half_edge_store(half_edge_mesh *h, polyhedron *solid)
{
    const half_edge *edges = h->edges.items;
    bool ok = true;
    solid->vertices.count = solid->facets.count = solid->corners.count = 0;
    for (linked_vertex *v = h->vertices.items;
         ok && v < END_OF(h->vertices.items, h->vertices.count); v++) {
        v->rim = (uint32_t)solid->vertices.count; /* the vertex's number in the solid */
        ok = v->out == NONE || array_push(&solid->vertices, v->point);
    }
    for (const linked_facet *f = h->facets.items;
         ok && f < END_OF(h->facets.items, h->facets.count); f++) {
        facet made = {f->side, (uint32_t)solid->corners.count, 0};
        for (uint32_t at = f->edge; ok && at != NONE && (!made.count || at != f->edge);
             at = edges[at].next, made.count++)
            ok = array_push(&solid->corners, h->vertices.items[edges[at].from].rim);
        ok = ok && (!made.count || array_push(&solid->facets, made));
    }
    return ok;
}

static linked_vertex *measured(half_edge_mesh *h, uint32_t number)
{
    linked_vertex *v = &h->vertices.items[number];
    if (v->stamp != h->stamp)
        *v =
            (linked_vertex){v->point, v->out, h->stamp, plane_height(&h->by.plane, v->point), NONE};
    return v;
}

/* Returns 1 for a vertex in front of the plane, -1 behind it, and 0 on it. */
static int location_of(half_edge_mesh *h, uint32_t vertex)
{
    double height = measured(h, vertex)->height;
    return (height > h->by.on_plane) - (height < -h->by.on_plane);
}

static uint32_t end_of(const half_edge_mesh *h, uint32_t edge)
{
    return h->edges.items[h->edges.items[edge].next].from;
}

/* The next edge that leaves the same vertex, or NONE after the last. */
static uint32_t next_around(const half_edge_mesh *h, uint32_t edge)
{
    uint32_t next = h->edges.items[h->edges.items[edge].previous].twin;
    return next == h->vertices.items[h->edges.items[edge].from].out ? NONE : next;
}

/* Finds a vertex in front of the plane, or NONE, by climbing from the latest cut. Rounding may have
 * made a false summit, so all vertices are tried if the climb fails. */
static uint32_t find_front(half_edge_mesh *h)
{
    uint32_t best = h->hint;
    for (uint32_t at = NONE; at != best && location_of(h, best) < 1;) {
        at = best;
        for (uint32_t e = h->vertices.items[at].out; e != NONE && location_of(h, best) < 1;
             e = next_around(h, e))
            best =
                measured(h, end_of(h, e))->height > measured(h, best)->height ? end_of(h, e) : best;
    }
    for (uint32_t i = 0; location_of(h, best) < 1 && i < h->vertices.count; i++)
        best = h->vertices.items[i].out == NONE ? best : i;
    return location_of(h, best) < 1 ? NONE : best;
}

/* Adds an edge that starts at `from` after `previous`, in the same facet. The array must have
 * room. */
static uint32_t add_edge_after(half_edge_mesh *h, uint32_t previous, uint32_t from,
                               uint32_t opposite)
{
    half_edge *edges = h->edges.items;
    uint32_t made = (uint32_t)h->edges.count++;
    edges[made] =
        (half_edge){from, edges[previous].next, previous, opposite, edges[previous].facet};
    edges[edges[previous].next].previous = made;
    edges[previous].next = made;
    return made;
}

/* Splits an edge that leads from in front of the plane to behind it, at a new vertex on the
 * plane. */
static bool split_edge(half_edge_mesh *h, uint32_t edge)
{
    const linked_vertex *front = measured(h, h->edges.items[edge].from);
    const linked_vertex *back = measured(h, end_of(h, edge));
    double part = back->height / (back->height - front->height);
    vec3 point = vec3_add(back->point, vec3_scale(vec3_sub(front->point, back->point), part));
    uint32_t vertex = (uint32_t)h->vertices.count;
    uint32_t twin = h->edges.items[edge].twin;
    if (!array_reserve(&h->edges, h->edges.count + 2) ||
        !array_push(&h->vertices, ((linked_vertex){point, 0, h->stamp, 0, NONE})))
        return false;
    h->vertices.items[vertex].out = h->edges.items[twin].twin =
        add_edge_after(h, edge, vertex, twin);
    h->edges.items[edge].twin = add_edge_after(h, twin, vertex, edge);
    return true;
}

static bool take_vertex(half_edge_mesh *h, uint32_t vertex)
{
    measured(h, vertex)->is_taken = true;
    return array_push(&h->front, vertex);
}

/* Gathers the vertices in front of the plane. Afterwards, every edge that leads away from them ends
 * on the plane. */
static bool gather_front(half_edge_mesh *h, uint32_t first)
{
    h->front.count = 0;
    bool ok = take_vertex(h, first);
    for (size_t i = 0; ok && i < h->front.count; i++) {
        for (uint32_t e = h->vertices.items[h->front.items[i]].out; ok && e != NONE;
             e = next_around(h, e)) {
            uint32_t to = end_of(h, e);
            if (location_of(h, to) < 0)
                ok = split_edge(h, e);
            else if (location_of(h, to) > 0 && !measured(h, to)->is_taken)
                ok = take_vertex(h, to);
        }
    }
    return ok;
}

/* Adds the rim's part in the facet of an edge that leads away from the front. `is_plain` is cleared
 * if that facet comes out in front more than once. */
static bool trace_rim(half_edge_mesh *h, uint32_t away, bool *is_plain)
{
    const half_edge *edges = h->edges.items;
    uint32_t entry = away;
    while (location_of(h, edges[entry].from) > 0)
        entry = edges[entry].previous;
    uint32_t at = edges[away].next;
    while (at != entry && !location_of(h, end_of(h, at)))
        at = edges[at].next;
    *is_plain &= at == entry || location_of(h, end_of(h, at)) < 0;
    if (at != entry)
        return array_push(&h->rim, ((rim_edge){end_of(h, away), edges[entry].from, NONE,
                                               edges[entry].previous, edges[away].next}));
    for (at = edges[away].next; at != entry; at = edges[at].next)
        if (!array_push(&h->rim, ((rim_edge){edges[at].from, end_of(h, at), at})))
            return false;
    return true;
}

/* Whether the rim is one loop that passes no vertex twice. */
static bool rim_is_closed(half_edge_mesh *h)
{
    const rim_edge *rim = h->rim.items;
    for (uint32_t i = 0; i < h->rim.count; i++) {
        if (measured(h, rim[i].from)->rim != NONE)
            return false;
        measured(h, rim[i].from)->rim = i;
    }
    size_t count = 0;
    for (uint32_t at = 0; h->rim.count >= 3 && at != NONE && count < h->rim.count; count++) {
        at = measured(h, rim[at].to)->rim;
        if (!at)
            return count + 1 == h->rim.count;
    }
    return false;
}

static void drop_front(half_edge_mesh *h)
{
    for (size_t i = 0; i < h->front.count; i++) {
        linked_vertex *v = &h->vertices.items[h->front.items[i]];
        for (uint32_t e = v->out; e != NONE; e = next_around(h, e))
            h->facets.items[h->edges.items[e].facet].edge = NONE;
        v->out = NONE;
    }
}

static bool close_rim(half_edge_mesh *h)
{
    uint32_t cap = (uint32_t)h->facets.count;
    if (!array_reserve(&h->edges, h->edges.count + 2 * h->rim.count) ||
        !array_reserve(&h->facets, cap + 1))
        return false;
    drop_front(h);
    half_edge *edges = h->edges.items;
    for (rim_edge *r = h->rim.items; r < END_OF(h->rim.items, h->rim.count); r++) {
        if (r->edge == NONE) {
            r->edge = (uint32_t)h->edges.count++;
            edges[r->before].next = r->after;
            uint32_t inner = add_edge_after(h, r->before, r->to, r->edge);
            edges[r->edge] = (half_edge){r->from, .twin = inner};
            h->facets.items[edges[inner].facet].edge = inner;
        }
        h->vertices.items[r->from].out = r->edge;
    }
    for (const rim_edge *r = h->rim.items; r < END_OF(h->rim.items, h->rim.count); r++) {
        edges[r->edge].facet = cap;
        edges[r->edge].next = h->vertices.items[r->to].out;
        edges[edges[r->edge].next].previous = r->edge;
    }
    h->facets.items[h->facets.count++] = (linked_facet){h->by.side, h->rim.items->edge};
    h->hint = h->rim.items->from;
    return true;
}

/* Where the rim is not one simple loop, polyhedron_cut makes the cut instead. */
cut_result half_edge_cut(half_edge_mesh *h, cut_scratch *scratch, polyhedron *solid, cut by)
{
    h->by = by;
    h->stamp++;
    h->rim.count = 0;
    uint32_t first = find_front(h);
    if (first == NONE)
        return CUT_MISSED;
    bool is_plain = true;
    bool ok = gather_front(h, first);
    for (size_t i = 0; ok && i < h->front.count; i++)
        for (uint32_t e = h->vertices.items[h->front.items[i]].out; ok && e != NONE;
             e = next_around(h, e))
            ok = location_of(h, end_of(h, e)) > 0 || trace_rim(h, e, &is_plain);
    if (ok && is_plain && rim_is_closed(h))
        return close_rim(h) ? CUT_MADE : CUT_FAILED;
    cut_result result =
        ok && half_edge_store(h, solid) ? polyhedron_cut(scratch, solid, by) : CUT_FAILED;
    return result == CUT_FAILED || !half_edge_load(h, solid) ? CUT_FAILED : result;
}

void half_edge_free(half_edge_mesh *h)
{
    void *lists[] = {h->vertices.items, h->edges.items, h->facets.items,
                     h->front.items,    h->rim.items,   h->keys.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
}
