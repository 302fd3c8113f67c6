/* A tree of bounding boxes finds the hulls that a test must look at.
 *
 * To test a polygon for cover, a hull that overlaps it is subtracted from it, which leaves convex
 * fragments. Each is treated in the same way, until none is left or one overlaps no hull. */
#include "geometry/hulls.h"

static size_t first_face(const hulls *h, size_t hull)
{
    return hull ? h->ends.items[hull - 1] : 0;
}

bool hulls_add_face(hulls *h, polygon p, plane in)
{
    bool ok = array_push(&h->faces, ((hull_face){in, h->corners.count, p.count}));
    for (size_t i = 0; ok && i < p.count; i++)
        ok = array_push(&h->corners, p.points[i]);
    return ok;
}

bool hulls_end_one(hulls *h)
{
    size_t first = h->faces.items[first_face(h, h->ends.count)].first;
    const vec3 *corners = h->corners.items + first;
    size_t count = h->corners.count - first;
    uint64_t hash = hash_text(0, (slice){(const char *)corners, count * sizeof *corners});
    table_entry *copies = table_add(&h->shapes, BYTES_OF(hash));
    if (!copies || copies->value++) {
        h->faces.count = first_face(h, h->ends.count);
        h->corners.count = first;
        return copies != NULL;
    }
    box bounds = box_around(EMPTY_BOX, corners, count);
    return array_push(&h->tree, ((box_node){bounds, h->ends.count})) &&
           array_push(&h->ends, h->faces.count);
}

void hulls_build_tree(hulls *h)
{
    box_tree_build(h->tree.items, h->tree.count);
}

typedef struct query {
    const hulls *hulls;
    vec3 point, way;
    double length; /* a point's margin, or a ray's length so far */
} query;

static bool misses_point(void *context, size_t hull)
{
    const query *q = context;
    for (size_t i = first_face(q->hulls, hull); i < q->hulls->ends.items[hull]; i++)
        if (plane_height(&q->hulls->faces.items[i].plane, q->point) > q->length)
            return true;
    return false;
}

bool hulls_contain(const hulls *h, vec3 point, double margin)
{
    query q = {h, point, .length = margin};
    return !box_tree_search(
        h->tree.items, h->tree.count,
        &(box_search){box_grown((box){point, point}, margin), misses_point, &q});
}

static bool shorten_ray(void *context, size_t hull)
{
    query *q = context;
    double enters = 0;
    double leaves = HUGE_VAL;
    for (size_t i = first_face(q->hulls, hull); i < q->hulls->ends.items[hull]; i++) {
        const plane *side = &q->hulls->faces.items[i].plane;
        double height = plane_height(side, q->point);
        double rise = vec3_dot(side->normal, q->way);
        if (rise < 0)
            enters = greater(enters, -height / rise);
        else
            leaves = lesser(leaves, rise > 0 ? -height / rise : height > 0 ? -1 : HUGE_VAL);
    }
    q->length = enters <= leaves ? lesser(q->length, enters) : q->length;
    return true;
}

double hulls_distance(const hulls *h, vec3 from, int axis, double direction)
{
    query q = {h, from, vec3_along(axis, direction), HUGE_VAL};
    const vec3 ends[] = {from, vec3_with(from, axis, direction * NUMBER_LARGEST)};
    box_tree_search(h->tree.items, h->tree.count,
                    &(box_search){box_around(EMPTY_BOX, ends, 2), shorten_ray, &q});
    return q.length;
}

typedef struct cover_test {
    hulls *hulls;
    vec3 normal;
    point_list inside, buffer; /* what the current hull has not yet cut off the fragment */
    bool is_out_of_memory;
} cover_test;

/* Adds the part of the polygon in front of the plane, unless it is a sliver, such as rounding
 * leaves where hulls meet. */
static bool add_fragment(hulls *h, polygon p, const plane *in_front_of)
{
    const plane reversed = plane_reversed(*in_front_of);
    size_t first = h->fragments.count;
    if (!array_reserve(&h->fragments, first + 2 * p.count))
        return false;
    size_t count = polygon_clip(p, &reversed, ON_HULL, &h->fragments);
    if (polygon_width((polygon){h->fragments.items + first, count}) > 2 * ON_HULL)
        return array_push(&h->starts, first);
    h->fragments.count = first;
    return true;
}

/* Leaves in `inside` what is in the hull, and adds the rest as fragments if it `keeps_rest`. */
static bool cut_by_hull(cover_test *t, polygon p, size_t hull, bool keeps_rest)
{
    hulls *h = t->hulls;
    if (!array_resize(&t->inside, p.count))
        return false;
    memcpy(t->inside.items, p.points, p.count * sizeof *p.points);
    if (keeps_rest)
        h->fragments.count = h->starts.items[--h->starts.count];
    for (size_t i = first_face(h, hull); t->inside.count && i < h->ends.items[hull]; i++) {
        const plane *side = &h->faces.items[i].plane;
        const point_list whole = t->inside;
        extent e = polygon_extent(polygon_of(&whole), side);
        if (e.high <= ON_HULL && (e.low < -ON_HULL || vec3_dot(side->normal, t->normal) < 0))
            continue;
        t->buffer.count = 0;
        if (!array_reserve(&t->buffer, 2 * whole.count) ||
            (keeps_rest && !add_fragment(h, polygon_of(&whole), side)))
            return false;
        polygon_clip(polygon_of(&whole), side, ON_HULL, &t->buffer);
        t->inside = t->buffer;
        t->buffer = whole;
    }
    return true;
}

static polygon last_fragment(const hulls *h)
{
    size_t first = h->starts.items[h->starts.count - 1];
    return (polygon){h->fragments.items + first, h->fragments.count - first};
}

static bool misses_fragment(void *context, size_t hull)
{
    cover_test *t = context;
    t->is_out_of_memory = !cut_by_hull(t, last_fragment(t->hulls), hull, false);
    if (!t->is_out_of_memory && polygon_width(polygon_of(&t->inside)) <= ON_HULL)
        return true;
    t->is_out_of_memory =
        t->is_out_of_memory || !cut_by_hull(t, last_fragment(t->hulls), hull, true);
    return false;
}

bool hulls_cover(hulls *h, polygon p, vec3 normal, bool *is_covered)
{
    cover_test t = {h, normal};
    h->starts.count = 0;
    if (!array_resize(&h->fragments, p.count) || !array_push(&h->starts, 0))
        return false;
    memcpy(h->fragments.items, p.points, p.count * sizeof *p.points);
    for (*is_covered = true; *is_covered && h->starts.count && !t.is_out_of_memory;) {
        polygon fragment = last_fragment(h);
        box around = box_grown(box_around(EMPTY_BOX, fragment.points, fragment.count), ON_HULL);
        *is_covered = !box_tree_search(h->tree.items, h->tree.count,
                                       &(box_search){around, misses_fragment, &t});
    }
    free(t.inside.items);
    free(t.buffer.items);
    return !t.is_out_of_memory;
}

void hulls_free(hulls *h)
{
    void *lists[] = {h->faces.items, h->corners.items,   h->ends.items,
                     h->tree.items,  h->fragments.items, h->starts.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
    table_free(&h->shapes);
    *h = (hulls){0};
}
