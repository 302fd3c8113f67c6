/* Two solids have one shape if their sides pair up, each with the corners of the one on the edges
 * of the other. Patches are compared by their control points. */
#include "match/shapes.h"

#include "geometry/shell.h"

static const side *side_at(const overlay *o, int list, size_t item)
{
    return &o->solids[list]->sides[item];
}

static box bounds_of(const side *part)
{
    return box_around(EMPTY_BOX, part->outline.points, part->outline.count);
}

static bool lies_on_edge(vec3 point, vec3 from, vec3 to)
{
    vec3 edge = vec3_sub(to, from);
    double reach = vec3_dot(vec3_sub(point, from), edge);
    double part = reach > 0 ? lesser(reach / vec3_dot(edge, edge), 1) : 0;
    return points_meet(point, vec3_add(from, vec3_scale(edge, part)));
}

/* Whether every corner lies on an edge of the outline. Edges are tested, since a corner in the
 * middle of an edge is not part of the shape. Each search starts where the last one ended, which is
 * quick when both polygons run the same way. */
static bool corners_lie_on(polygon corners, vec3 shift, polygon outline)
{
    size_t edge = 0;
    for (size_t i = 0; i < corners.count; i++) {
        vec3 point = vec3_add(corners.points[i], shift);
        size_t tried = 0;
        while (!lies_on_edge(point, outline.points[edge],
                             outline.points[(edge + 1) % outline.count])) {
            if (++tried == outline.count)
                return false;
            edge = (edge + 1) % outline.count;
        }
    }
    return true;
}

static bool same_patch_shape(const overlay *o)
{
    const mapconv_patch *a = o->solids[FIRST]->brush->patch;
    const mapconv_patch *b = o->solids[SECOND]->brush->patch;
    if (!a || !b || a->width != b->width || a->height != b->height)
        return false;
    for (size_t i = 0; i < a->width * a->height; i++)
        if (!points_meet(vec3_add(side_at(o, FIRST, 0)->outline.points[i], o->shift),
                         side_at(o, SECOND, 0)->outline.points[i]))
            return false;
    return true;
}

static bool label_by_place(void *context, int list, size_t item, label *result)
{
    const overlay *o = context;
    result->rank = rank_of(box_centre(bounds_of(side_at(o, list, item)))) +
                   (list == FIRST ? rank_of(o->shift) : 0);
    return true;
}

static bool same_outline(void *context, size_t first, size_t second)
{
    const overlay *o = context;
    const side *a = side_at(o, FIRST, first);
    const side *b = side_at(o, SECOND, second);
    if (!a->face || !b->face)
        return same_patch_shape(o);
    return corners_lie_on(a->outline, o->shift, b->outline) &&
           corners_lie_on(b->outline, vec3_scale(o->shift, -1), a->outline);
}

/* Rounding decides whether a side this narrow is there at all. */
static bool is_sliver(const side *part)
{
    return part->face &&
           vec3_length(polygon_area(part->outline)) <= UNIT_TOLERANCE * box_size(bounds_of(part));
}

static void pair_sides(overlay *o, round_rules rules)
{
    pairing_start(o->sides, o->solids[FIRST]->side_count, o->solids[SECOND]->side_count);
    pairing_round(o->sides, rules, o);
}

bool overlay_outlines(overlay *o)
{
    box a = o->solids[FIRST]->bounds;
    box b = o->solids[SECOND]->bounds;
    if (!points_meet(vec3_add(a.low, o->shift), b.low) ||
        !points_meet(vec3_add(a.high, o->shift), b.high))
        return false;
    pair_sides(o, (round_rules){label_by_place, same_outline});
    for (int list = FIRST; list <= SECOND; list++)
        for (size_t i = 0; i < o->solids[list]->side_count; i++)
            if (partner_of(o->sides, list, i) == UNPAIRED && !is_sliver(side_at(o, list, i)))
                return false;
    return true;
}

static bool label_by_direction(void *context, int list, size_t item, label *result)
{
    const side *part = side_at(context, list, item);
    result->rank = rank_of(part->normal);
    return part->face != NULL;
}

static bool same_plane(void *context, size_t first, size_t second)
{
    const side *a = side_at(context, FIRST, first);
    const side *b = side_at(context, SECOND, second);
    plane of_b = {b->normal, vec3_dot(b->normal, b->outline.points[0])};
    return lies_in_plane(a->outline, a->normal, &of_b, UNIT_TOLERANCE);
}

size_t overlay_planes(overlay *o)
{
    pair_sides(o, (round_rules){label_by_direction, same_plane});
    size_t count = 0;
    for (size_t i = 0; i < o->solids[FIRST]->side_count; i++)
        count += partner_of(o->sides, FIRST, i) != UNPAIRED;
    return count;
}
