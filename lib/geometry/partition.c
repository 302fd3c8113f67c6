/* Building the BSP tree, depth first with a stack of jobs.
 *
 * Each node tries the planes of a few of its faces, and axial planes through its middle, and takes
 * the one that balances best and splits least. The work is bounded in proportion to the faces. */
#include "geometry/partition.h"

enum {
    FACES_TRIED = 5,       /* faces that are tried as the plane of one node */
    FEWEST_TO_HALVE = 12,  /* with so many pieces, axial planes are tried too */
    WORK_FOR_A_FACE = 600, /* the limit on pieces sorted; real levels need a tenth of it */
    LEAST_WORK = 1 << 22,
};

/* The part of one face that is within a node. */
typedef struct piece {
    size_t first;
    uint32_t count, face;
} piece;

/* A node that is still to be cut. When its turn comes, all pieces and corners after its own are no
 * longer needed. */
typedef struct job {
    uint32_t node;
    size_t first, count, corners_end;
} job;

typedef struct cutter {
    const hulls *hulls;
    partition *partition;
    ARRAY(piece) pieces;
    point_list corners;
    ARRAY(job) jobs;
} cutter;

static polygon polygon_in(const cutter *c, size_t number)
{
    const piece *p = &c->pieces.items[number];
    return (polygon){c->corners.items + p->first, p->count};
}

static const plane *plane_of(const cutter *c, size_t number)
{
    return &c->hulls->faces.items[c->pieces.items[number].face].plane;
}

/* The cost of a plane: the pieces on its larger side, and more for each that is split. A plane that
 * is no face's must make both sides smaller. */
static double cost_of(const cutter *c, job j, const plane *by, bool is_of_face)
{
    size_t front = 0;
    size_t back = 0;
    size_t split = 0;
    for (size_t i = j.first; i < j.first + j.count; i++) {
        extent e = polygon_extent(polygon_in(c, i), by);
        front += e.high > ON_HULL;
        back += e.low < -ON_HULL;
        split += e.high > ON_HULL && e.low < -ON_HULL;
    }
    size_t larger = front > back ? front : back;
    if (!is_of_face && larger == j.count)
        return HUGE_VAL;
    return (double)(larger + 2 * split) + (vec3_axis(by->normal) == AXIS_NONE ? 2 : 0);
}

/* An axial plane through the corner that is nearest the middle, where it is likely to follow
 * faces. */
static plane halving(const cutter *c, job j, int axis)
{
    double middle = 0;
    double nearest = HUGE_VAL;
    for (size_t i = j.first; i < j.first + j.count; i++)
        middle += vec3_get(polygon_in(c, i).points[0], axis) / (double)j.count;
    for (size_t i = j.first; i < j.first + j.count; i++) {
        double at = vec3_get(polygon_in(c, i).points[0], axis);
        nearest = fabs(at - middle) < fabs(nearest - middle) ? at : nearest;
    }
    return (plane){vec3_along(axis, 1), nearest};
}

static const plane *choose_plane(const cutter *c, job j, plane halves[3])
{
    const plane *best = plane_of(c, j.first);
    double least = HUGE_VAL;
    size_t faces = j.count < FACES_TRIED ? j.count : FACES_TRIED;
    for (size_t i = 0; i < faces + (j.count < FEWEST_TO_HALVE ? 0 : 3); i++) {
        if (i >= faces)
            halves[i - faces] = halving(c, j, (int)(i - faces));
        const plane *by =
            i < faces ? plane_of(c, j.first + i * j.count / faces) : &halves[i - faces];
        double cost = cost_of(c, j, by, i < faces);
        best = cost < least ? by : best;
        least = lesser(cost, least);
    }
    return best;
}

/* Adds a child node for what is behind `side`. The pieces of the face whose plane is `by` are used
 * up. */
static bool add_side(cutter *c, job j, const plane *by, plane side)
{
    job next = {(uint32_t)c->partition->nodes.count, c->pieces.count};
    for (size_t i = j.first; i < j.first + j.count; i++) {
        piece p = c->pieces.items[i];
        extent e = polygon_extent(polygon_in(c, i), &side);
        if (plane_of(c, i) == by || e.low >= -ON_HULL)
            continue;
        if (e.high > ON_HULL) {
            if (!array_reserve(&c->corners, c->corners.count + 2 * (size_t)p.count))
                return false;
            p.first = c->corners.count;
            p.count = (uint32_t)polygon_clip(polygon_in(c, i), &side, ON_HULL, &c->corners);
        }
        if (p.count && !array_push(&c->pieces, p))
            return false;
    }
    next.count = c->pieces.count - next.first;
    next.corners_end = c->corners.count;
    return array_push(&c->partition->nodes, ((bsp_node){.parent = j.node})) &&
           (!next.count || array_push(&c->jobs, next));
}

static bool cut_node(cutter *c, job j)
{
    plane halves[3];
    c->pieces.count = j.first + j.count;
    c->corners.count = j.corners_end;
    const plane *by = choose_plane(c, j, halves);
    bsp_node *n = &c->partition->nodes.items[j.node];
    n->plane = *by;
    n->front = (uint32_t)c->partition->nodes.count;
    return add_side(c, j, by, plane_reversed(*by)) && add_side(c, j, by, *by);
}

bool partition_build(partition *p, const hulls *h)
{
    cutter c = {h, p};
    bool ok = array_push(&p->nodes, ((bsp_node){0})) && array_resize(&c.pieces, h->faces.count) &&
              array_resize(&c.corners, h->corners.count);
    for (size_t i = 0; ok && i < h->faces.count; i++)
        c.pieces.items[i] =
            (piece){h->faces.items[i].first, (uint32_t)h->faces.items[i].count, (uint32_t)i};
    for (size_t i = 0; ok && i < h->corners.count; i++)
        c.corners.items[i] = h->corners.items[i];
    ok = ok &&
         (!c.pieces.count || array_push(&c.jobs, ((job){0, 0, c.pieces.count, c.corners.count})));
    for (size_t work = 0; ok && c.jobs.count && !p->is_too_complex;) {
        job j = c.jobs.items[--c.jobs.count];
        ok = cut_node(&c, j);
        work += j.count;
        p->is_too_complex = work > LEAST_WORK + WORK_FOR_A_FACE * h->faces.count;
    }
    free(c.pieces.items);
    free(c.corners.items);
    free(c.jobs.items);
    return ok;
}

uint32_t partition_cell(const partition *p, vec3 point)
{
    uint32_t at = 0;
    for (const bsp_node *n; (n = &p->nodes.items[at])->front;)
        at = n->front + (plane_height(&n->plane, point) < 0);
    return at;
}
