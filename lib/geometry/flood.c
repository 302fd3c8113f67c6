/* Flooding a BSP tree, as qbsp does.
 *
 * Each node's plane is clipped to the node's space, and pushed down both subtrees. The pieces that
 * arrive are the portals between two cells. A cell that touches the edge of space is outside, and a
 * breadth-first search goes from those through the portals into every cell that is not solid. */
#include "geometry/flood.h"

/* The space around all the hulls, in units. Its edge is where the outside begins. */
static const double margin = 32;

/* A narrower portal is what rounding leaves where hulls meet along an edge. */
static const double narrowest = 4 * ON_HULL;

#define NO_PORTAL UINT32_MAX

typedef struct cell {
    vec3 sum;  /* the sum of the portals' centres, whose mean is inside the cell */
    vec3 exit; /* if the cell is outside, one of its corners on the edge of space */
    uint32_t portal_count;
    uint32_t first_portal, way_out;
    uint32_t depth; /* 1 for a cell that is outside, and 0 for one that is not reached */
    bool is_outside, is_visited;
} cell;

typedef struct portal {
    vec3 centre;
    uint32_t cells[2], next[2]; /* the next portal of each cell */
} portal;

/* Part of a node's plane, on its way down to the cell in front, and then to the one behind. */
typedef struct portal_piece {
    size_t first, count;
    uint32_t node;
    uint32_t front_cell; /* 0 until the cell in front is found */
} portal_piece;

typedef struct portal_builder {
    flood *flood;
    box space;
    point_list corners;
    ARRAY(portal_piece) pieces;
} portal_builder;

static polygon polygon_in(const portal_builder *b, portal_piece p)
{
    return (polygon){b->corners.items + p.first, p.count};
}

static bool clip_piece(portal_builder *b, portal_piece *p, plane by)
{
    if (!array_reserve(&b->corners, b->corners.count + 2 * p->count))
        return false;
    size_t first = b->corners.count;
    p->count = polygon_clip(polygon_in(b, *p), &by, ON_HULL / 16, &b->corners);
    p->first = first;
    return true;
}

/* Makes the polygon of a node's plane that lies within the node's space. */
static bool first_piece(portal_builder *b, uint32_t number, portal_piece *p)
{
    const bsp_node *nodes = b->flood->partition.nodes.items;
    const plane *in = &nodes[number].plane;
    vec3 centre = box_centre(b->space);
    centre = vec3_sub(centre, vec3_scale(in->normal, plane_height(in, centre)));
    vec3 u = vec3_cross(
        in->normal, vec3_along(fabs(in->normal.z) > 0.7 ? AXIS_X : AXIS_Z, 2 * box_size(b->space)));
    vec3 v = vec3_cross(in->normal, u);
    *p = (portal_piece){0, 4, nodes[number].front};
    bool ok = array_resize(&b->corners, 4);
    for (int i = 0; ok && i < 4; i++)
        b->corners.items[i] = vec3_add(
            centre, vec3_add(vec3_scale(u, i < 2 ? 1 : -1), vec3_scale(v, i % 3 ? 1 : -1)));
    for (uint32_t at = number; ok && at; at = nodes[at].parent) {
        const bsp_node *above = &nodes[nodes[at].parent];
        ok = clip_piece(b, p, at == above->front ? plane_reversed(above->plane) : above->plane);
    }
    for (int axis = AXIS_X; ok && axis <= AXIS_Z; axis++)
        ok = clip_piece(b, p, (plane){vec3_along(axis, 1), vec3_get(b->space.high, axis)}) &&
             clip_piece(b, p, (plane){vec3_along(axis, -1), -vec3_get(b->space.low, axis)});
    return ok;
}

static bool add_portal(portal_builder *b, portal_piece p)
{
    flood *f = b->flood;
    polygon shape = polygon_in(b, p);
    const vec3 *exit = NULL;
    for (const vec3 *corner = shape.points; corner < END_OF(shape.points, shape.count); corner++)
        exit = boxes_meet((box){*corner, *corner}, box_grown(b->space, -1)) ? exit : corner;
    bool is_open = polygon_width(shape) > narrowest;
    portal made = {polygon_centre(shape), {p.front_cell, p.node}};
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

/* Passes a piece to the children of its node. A piece that lies in the node's plane goes to the
 * side that `towards` points at. */
static bool pass_down(portal_builder *b, portal_piece p, vec3 towards)
{
    const bsp_node *n = &b->flood->partition.nodes.items[p.node];
    extent e = polygon_extent(polygon_in(b, p), &n->plane);
    bool has_front = e.high > ON_HULL / 16;
    bool has_back = e.low < -ON_HULL / 16;
    if (!has_front || !has_back) {
        p.node = n->front + (has_back || (!has_front && vec3_dot(n->plane.normal, towards) < 0));
        return array_push(&b->pieces, p);
    }
    for (uint32_t side = 0; side < 2; side++) {
        portal_piece half = {p.first, p.count, n->front + side, p.front_cell};
        if (!clip_piece(b, &half, side ? n->plane : plane_reversed(n->plane)) ||
            (half.count && !array_push(&b->pieces, half)))
            return false;
    }
    return true;
}

static bool add_portals_of(portal_builder *b, uint32_t number)
{
    const bsp_node *nodes = b->flood->partition.nodes.items;
    portal_piece p;
    bool ok = first_piece(b, number, &p) && (!p.count || array_push(&b->pieces, p));
    while (ok && b->pieces.count) {
        p = b->pieces.items[--b->pieces.count];
        b->corners.count = p.first + p.count;
        if (nodes[p.node].front)
            ok = pass_down(b, p, vec3_scale(nodes[number].plane.normal, p.front_cell ? -1 : 1));
        else if (p.front_cell)
            ok = add_portal(b, p);
        else
            ok = array_push(&b->pieces,
                            ((portal_piece){p.first, p.count, nodes[number].front + 1, p.node}));
    }
    return ok;
}

static vec3 centre_of(const cell *c)
{
    return vec3_divide(c->sum, c->portal_count);
}

/* Floods from the outside cells, breadth first, so that each way out is short. */
static bool spread(flood *f, const hulls *h)
{
    ARRAY(uint32_t) queue = {0};
    bool ok = array_reserve(&queue, f->cells.count);
    for (uint32_t i = 0; ok && i < f->cells.count; i++) {
        cell *c = &f->cells.items[i];
        c->depth = c->is_visited = c->is_outside || f->cells.count == 1;
        if (c->depth)
            queue.items[queue.count++] = i;
    }
    for (size_t next = 0; next < queue.count; next++) {
        const cell *from = &f->cells.items[queue.items[next]];
        for (uint32_t at = from->first_portal; at != NO_PORTAL;) {
            const portal *p = &f->portals.items[at];
            int own = p->cells[1] == queue.items[next];
            cell *to = &f->cells.items[p->cells[!own]];
            if (!to->is_visited && !hulls_contain(h, centre_of(to), ON_HULL)) {
                to->depth = from->depth + 1;
                to->way_out = at;
                queue.items[queue.count++] = p->cells[!own];
            }
            to->is_visited = true;
            at = p->next[own];
        }
    }
    free(queue.items);
    return ok;
}

bool flood_from_outside(flood *f, const hulls *h)
{
    if (!partition_build(&f->partition, h) || !array_resize(&f->cells, f->partition.nodes.count))
        return false;
    for (size_t i = 0; i < f->cells.count; i++)
        f->cells.items[i] = (cell){.first_portal = NO_PORTAL, .way_out = NO_PORTAL};
    if (f->partition.is_too_complex)
        return true;
    portal_builder b = {f, box_grown(hulls_bounds(h), margin)};
    bool ok = true;
    for (uint32_t i = 0; ok && i < f->cells.count; i++)
        ok = !f->partition.nodes.items[i].front || add_portals_of(&b, i);
    free(b.corners.items);
    free(b.pieces.items);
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

bool flood_outer_walls(const flood *f, point_list *points)
{
    for (const cell *c = f->cells.items; c < END_OF(f->cells.items, f->cells.count); c++)
        if (c->is_visited && !c->depth && !array_push(points, centre_of(c)))
            return false;
    return true;
}

void flood_free(flood *f)
{
    free(f->partition.nodes.items);
    free(f->cells.items);
    free(f->portals.items);
}
