#include "geometry/flood.h"

/* Units around all the hulls, which is where the outside begins. */
static const double margin = 32;

/* A narrower portal is what rounding leaves where hulls meet along an edge. */
static const double narrowest = 4 * ON_HULL;

#define NO_PORTAL UINT32_MAX

typedef struct cell {
    vec3 sum;  /* of its portals' centres, whose mean is inside it */
    vec3 exit; /* of one that is outside: a corner that it has on the edge of space */
    uint32_t portal_count;
    uint32_t first_portal, way_out;
    uint32_t depth; /* from 1, once it is reached */
    bool is_outside, is_judged;
} cell;

typedef struct portal {
    vec3 centre;
    uint32_t cells[2], next[2]; /* the next portal of each cell */
} portal;

/* Part of a region's plane, on its way down to the cell in front, and then to the one behind. */
typedef struct pane {
    size_t first, count;
    uint32_t region;
    uint32_t front_cell; /* 0 until that is found */
} pane;

typedef struct glazier {
    flood *flood;
    box space;
    point_list corners;
    ARRAY(pane) panes;
} glazier;

static polygon polygon_in(const glazier *g, pane p)
{
    return (polygon){g->corners.items + p.first, p.count};
}

static bool clip_pane(glazier *g, pane *p, plane by)
{
    if (!array_reserve(&g->corners, g->corners.count + 2 * p->count))
        return false;
    size_t first = g->corners.count;
    p->count = polygon_clip(polygon_in(g, *p), &by, ON_HULL / 16, &g->corners);
    p->first = first;
    return true;
}

/* All of the region's plane that is within the region. */
static bool cut_pane(glazier *g, uint32_t number, pane *p)
{
    const region *regions = g->flood->partition.regions.items;
    const plane *in = &regions[number].plane;
    vec3 centre = box_centre(g->space);
    centre = vec3_sub(centre, vec3_scale(in->normal, plane_height(in, centre)));
    vec3 u = vec3_cross(
        in->normal, vec3_along(fabs(in->normal.z) > 0.7 ? AXIS_X : AXIS_Z, 2 * box_size(g->space)));
    vec3 v = vec3_cross(in->normal, u);
    *p = (pane){0, 4, regions[number].front};
    bool ok = array_resize(&g->corners, 4);
    for (int i = 0; ok && i < 4; i++)
        g->corners.items[i] = vec3_add(
            centre, vec3_add(vec3_scale(u, i < 2 ? 1 : -1), vec3_scale(v, i % 3 ? 1 : -1)));
    for (uint32_t at = number; ok && at; at = regions[at].parent) {
        const region *above = &regions[regions[at].parent];
        ok = clip_pane(g, p, at == above->front ? plane_reversed(above->plane) : above->plane);
    }
    for (int axis = AXIS_X; ok && axis <= AXIS_Z; axis++)
        ok = clip_pane(g, p, (plane){vec3_along(axis, 1), vec3_get(g->space.high, axis)}) &&
             clip_pane(g, p, (plane){vec3_along(axis, -1), -vec3_get(g->space.low, axis)});
    return ok;
}

static bool add_portal(glazier *g, pane p)
{
    flood *f = g->flood;
    polygon shape = polygon_in(g, p);
    const vec3 *exit = NULL;
    for (const vec3 *corner = shape.points; corner < END_OF(shape.points, shape.count); corner++)
        exit = boxes_meet((box){*corner, *corner}, box_grown(g->space, -1)) ? exit : corner;
    bool is_open = polygon_width(shape) > narrowest;
    portal made = {polygon_centre(shape), {p.front_cell, p.region}};
    for (int i = 0; i < 2; i++) {
        cell *c = &f->cells.items[made.cells[i]];
        c->sum = vec3_add(c->sum, made.centre);
        c->portal_count++;
        c->is_outside |= exit != NULL;
        c->exit = exit ? *exit : c->exit;
        made.next[i] = c->first_portal;
        c->first_portal = is_open ? (uint32_t)f->portals.count : c->first_portal;
    }
    return !is_open || array_push(&f->portals, made);
}

/* A pane that lies in a lower region's plane goes to the side that it looks towards. */
static bool pass_down(glazier *g, pane p, vec3 towards)
{
    const region *r = &g->flood->partition.regions.items[p.region];
    extent e = polygon_extent(polygon_in(g, p), &r->plane);
    bool has_front = e.high > ON_HULL / 16;
    bool has_back = e.low < -ON_HULL / 16;
    if (!has_front || !has_back) {
        p.region = r->front + (has_back || (!has_front && vec3_dot(r->plane.normal, towards) < 0));
        return array_push(&g->panes, p);
    }
    for (uint32_t side = 0; side < 2; side++) {
        pane half = {p.first, p.count, r->front + side, p.front_cell};
        if (!clip_pane(g, &half, side ? r->plane : plane_reversed(r->plane)) ||
            (half.count && !array_push(&g->panes, half)))
            return false;
    }
    return true;
}

static bool add_portals_of(glazier *g, uint32_t number)
{
    const region *regions = g->flood->partition.regions.items;
    pane p;
    bool ok = cut_pane(g, number, &p) && (!p.count || array_push(&g->panes, p));
    while (ok && g->panes.count) {
        p = g->panes.items[--g->panes.count];
        g->corners.count = p.first + p.count;
        if (regions[p.region].front)
            ok = pass_down(g, p, vec3_scale(regions[number].plane.normal, p.front_cell ? -1 : 1));
        else if (p.front_cell)
            ok = add_portal(g, p);
        else
            ok = array_push(&g->panes,
                            ((pane){p.first, p.count, regions[number].front + 1, p.region}));
    }
    return ok;
}

static vec3 centre_of(const cell *c)
{
    return vec3_divide(c->sum, c->portal_count);
}

/* Breadth first, so that each way out is short. */
static bool spread(flood *f, const hulls *h)
{
    ARRAY(uint32_t) queue = {0};
    bool ok = array_reserve(&queue, f->cells.count);
    for (uint32_t i = 0; ok && i < f->cells.count; i++) {
        cell *c = &f->cells.items[i];
        c->depth = c->is_judged = c->is_outside || f->cells.count == 1;
        if (c->depth)
            queue.items[queue.count++] = i;
    }
    for (size_t next = 0; next < queue.count; next++) {
        const cell *from = &f->cells.items[queue.items[next]];
        for (uint32_t at = from->first_portal; at != NO_PORTAL;) {
            const portal *p = &f->portals.items[at];
            int own = p->cells[1] == queue.items[next];
            cell *to = &f->cells.items[p->cells[!own]];
            if (!to->is_judged && !hulls_hold(h, centre_of(to), ON_HULL)) {
                to->depth = from->depth + 1;
                to->way_out = at;
                queue.items[queue.count++] = p->cells[!own];
            }
            to->is_judged = true;
            at = p->next[own];
        }
    }
    free(queue.items);
    return ok;
}

bool flood_from_outside(flood *f, const hulls *h)
{
    if (!partition_build(&f->partition, h) || !array_resize(&f->cells, f->partition.regions.count))
        return false;
    for (size_t i = 0; i < f->cells.count; i++)
        f->cells.items[i] = (cell){.first_portal = NO_PORTAL, .way_out = NO_PORTAL};
    if (f->partition.is_too_tangled)
        return true;
    glazier g = {f, box_grown(hulls_bounds(h), margin)};
    bool ok = true;
    for (uint32_t i = 0; ok && i < f->cells.count; i++)
        ok = !f->partition.regions.items[i].front || add_portals_of(&g, i);
    free(g.corners.items);
    free(g.panes.items);
    return ok && spread(f, h);
}

size_t flood_depth(const flood *f, vec3 point)
{
    return (size_t)f->cells.items[partition_cell(&f->partition, point)].depth - 1;
}

/* Cells are convex, so the line from one portal to the next is in the open. */
bool flood_way_out(const flood *f, vec3 point, point_list *way)
{
    uint32_t at = partition_cell(&f->partition, point);
    way->count = 0;
    bool ok = array_push(way, point);
    while (ok && f->cells.items[at].way_out != NO_PORTAL) {
        const portal *p = &f->portals.items[f->cells.items[at].way_out];
        ok = array_push(way, p->centre);
        at = p->cells[p->cells[0] == at];
    }
    const cell *last = &f->cells.items[at];
    return ok && array_push(way, last->portal_count ? last->exit
                                                    : vec3_add(point, vec3_along(AXIS_Z, margin)));
}

bool flood_skin(const flood *f, point_list *skin)
{
    for (const cell *c = f->cells.items; c < END_OF(f->cells.items, f->cells.count); c++)
        if (c->is_judged && !c->depth && !array_push(skin, centre_of(c)))
            return false;
    return true;
}

void flood_free(flood *f)
{
    free(f->partition.regions.items);
    free(f->cells.items);
    free(f->portals.items);
}
