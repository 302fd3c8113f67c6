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
    return array_push(&h->tree, ((boxed){bounds, h->ends.count})) &&
           array_push(&h->ends, h->faces.count);
}

void hulls_plant(hulls *h)
{
    boxes_plant(h->tree.items, h->tree.count);
}

typedef struct probe {
    const hulls *hulls;
    vec3 point, way;
    double length; /* the margin, or the distance so far */
} probe;

static bool misses_point(void *context, size_t hull)
{
    const probe *p = context;
    for (size_t i = first_face(p->hulls, hull); i < p->hulls->ends.items[hull]; i++)
        if (plane_height(&p->hulls->faces.items[i].plane, p->point) > p->length)
            return true;
    return false;
}

bool hulls_hold(const hulls *h, vec3 point, double margin)
{
    probe p = {h, point, .length = margin};
    return !boxes_search(h->tree.items, h->tree.count,
                         &(box_search){box_grown((box){point, point}, margin), misses_point, &p});
}

static bool shorten_ray(void *context, size_t hull)
{
    probe *p = context;
    double enters = 0;
    double leaves = HUGE_VAL;
    for (size_t i = first_face(p->hulls, hull); i < p->hulls->ends.items[hull]; i++) {
        const plane *side = &p->hulls->faces.items[i].plane;
        double height = plane_height(side, p->point);
        double rise = vec3_dot(side->normal, p->way);
        if (rise < 0)
            enters = greater(enters, -height / rise);
        else
            leaves = lesser(leaves, rise > 0 ? -height / rise : height > 0 ? -1 : HUGE_VAL);
    }
    p->length = enters <= leaves ? lesser(p->length, enters) : p->length;
    return true;
}

double hulls_distance(const hulls *h, vec3 from, int axis, double direction)
{
    probe p = {h, from, vec3_along(axis, direction), HUGE_VAL};
    const vec3 ends[] = {from, vec3_with(from, axis, direction * NUMBER_LARGEST)};
    boxes_search(h->tree.items, h->tree.count,
                 &(box_search){box_around(EMPTY_BOX, ends, 2), shorten_ray, &p});
    return p.length;
}

typedef struct burial {
    hulls *hulls;
    vec3 normal;
    point_list inside, spare; /* what the hull at hand has not yet cut off the last scrap */
    bool is_out_of_memory;
} burial;

/* Slivers are what rounding leaves where hulls meet. */
static bool add_scrap(hulls *h, polygon p, const plane *in_front_of)
{
    const plane reversed = plane_reversed(*in_front_of);
    size_t first = h->scraps.count;
    if (!array_reserve(&h->scraps, first + 2 * p.count))
        return false;
    size_t count = polygon_clip(p, &reversed, ON_HULL, &h->scraps);
    if (polygon_width((polygon){h->scraps.items + first, count}) > 2 * ON_HULL)
        return array_push(&h->starts, first);
    h->scraps.count = first;
    return true;
}

/* Leaves in `inside` what is in the hull, and adds the rest as scraps if it `keeps_rest`. */
static bool cut_by_hull(burial *b, polygon p, size_t hull, bool keeps_rest)
{
    hulls *h = b->hulls;
    if (!array_resize(&b->inside, p.count))
        return false;
    memcpy(b->inside.items, p.points, p.count * sizeof *p.points);
    if (keeps_rest)
        h->scraps.count = h->starts.items[--h->starts.count];
    for (size_t i = first_face(h, hull); b->inside.count && i < h->ends.items[hull]; i++) {
        const plane *side = &h->faces.items[i].plane;
        const point_list whole = b->inside;
        extent e = polygon_extent(polygon_of(&whole), side);
        if (e.high <= ON_HULL && (e.low < -ON_HULL || vec3_dot(side->normal, b->normal) < 0))
            continue;
        b->spare.count = 0;
        if (!array_reserve(&b->spare, 2 * whole.count) ||
            (keeps_rest && !add_scrap(h, polygon_of(&whole), side)))
            return false;
        polygon_clip(polygon_of(&whole), side, ON_HULL, &b->spare);
        b->inside = b->spare;
        b->spare = whole;
    }
    return true;
}

static polygon last_scrap(const hulls *h)
{
    size_t first = h->starts.items[h->starts.count - 1];
    return (polygon){h->scraps.items + first, h->scraps.count - first};
}

static bool misses_scrap(void *context, size_t hull)
{
    burial *b = context;
    b->is_out_of_memory = !cut_by_hull(b, last_scrap(b->hulls), hull, false);
    if (!b->is_out_of_memory && polygon_width(polygon_of(&b->inside)) <= ON_HULL)
        return true;
    b->is_out_of_memory = b->is_out_of_memory || !cut_by_hull(b, last_scrap(b->hulls), hull, true);
    return false;
}

bool hulls_bury(hulls *h, polygon p, vec3 normal, bool *is_buried)
{
    burial b = {h, normal};
    h->starts.count = 0;
    if (!array_resize(&h->scraps, p.count) || !array_push(&h->starts, 0))
        return false;
    memcpy(h->scraps.items, p.points, p.count * sizeof *p.points);
    for (*is_buried = true; *is_buried && h->starts.count && !b.is_out_of_memory;) {
        polygon scrap = last_scrap(h);
        box around = box_grown(box_around(EMPTY_BOX, scrap.points, scrap.count), ON_HULL);
        *is_buried =
            !boxes_search(h->tree.items, h->tree.count, &(box_search){around, misses_scrap, &b});
    }
    free(b.inside.items);
    free(b.spare.items);
    return !b.is_out_of_memory;
}

void hulls_free(hulls *h)
{
    void *lists[] = {h->faces.items, h->corners.items, h->ends.items,
                     h->tree.items,  h->scraps.items,  h->starts.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
    table_free(&h->shapes);
    *h = (hulls){0};
}
