/* Orienting a brush's planes without trying every choice of sides.
 *
 * The planes cut space into cells, and the brush is a cell that all of them touch. Such a cell lies
 * in one that the first n planes all touch, for any n, and there are only ever a few of those. So
 * the planes are added one at a time, and only those cells are kept. */
#include "geometry/orient.h"

#include "geometry/mesher.h"

enum {
    MOST_CELLS = 32 /* four planes give the most: eleven */
};

/* A facet's side is twice its plane's number, plus one if the plane is reversed. */
typedef struct cells {
    polyhedron cell[MOST_CELLS];
    size_t count;
} cells;

static plane side_plane(const plane *planes, uint32_t side)
{
    return side & 1 ? plane_reversed(planes[side / 2]) : planes[side / 2];
}

static bool repeats_earlier(const plane *planes, size_t number)
{
    plane reversed = plane_reversed(planes[number]);
    for (size_t i = 0; i < number; i++)
        if (planes_coincide(&planes[i], &planes[number]) || planes_coincide(&planes[i], &reversed))
            return true;
    return false;
}

static bool divide(cut_scratch *scratch, const cells *from, const plane *planes, uint32_t number,
                   cells *to)
{
    to->count = 0;
    for (const polyhedron *cell = from->cell; cell < END_OF(from->cell, from->count); cell++) {
        for (uint32_t side = 2 * number; side < 2 * number + 2 && to->count < MOST_CELLS; side++) {
            polyhedron *half = &to->cell[to->count];
            cut_result result = polyhedron_cut_into(
                scratch, cell, (cut){side_plane(planes, side), side, ON_PLANE}, half);
            if (result == CUT_FAILED)
                return false;
            to->count +=
                result == CUT_MADE && polyhedron_side_count(half) > polyhedron_side_count(cell);
        }
    }
    return true;
}

/* The sum of how far each plane point lies outside the cell. */
static double remoteness(const polyhedron *cell, const mapconv_face *faces, const plane *planes,
                         size_t count)
{
    double sum = 0;
    for (size_t point = 0; point < 3 * count; point++) {
        double outside = 0;
        for (size_t i = 0; i < cell->facets.count; i++) {
            plane p = side_plane(planes, cell->facets.items[i].side);
            outside = greater(outside, plane_height(&p, faces[point / 3].points[point % 3]));
        }
        sum += outside;
    }
    return sum;
}

static const polyhedron *nearest_closed(const cells *candidates, const mapconv_face *faces,
                                        const plane *planes, size_t count)
{
    const polyhedron *nearest = NULL;
    double least = HUGE_VAL;
    for (size_t i = 0; i < candidates->count; i++) {
        const polyhedron *cell = &candidates->cell[i];
        if (polyhedron_side_count(cell) < cell->facets.count)
            continue;
        double distance = remoteness(cell, faces, planes, count);
        if (distance < least) {
            least = distance;
            nearest = cell;
        }
    }
    return nearest;
}

static void face_away_from(const polyhedron *cell, plane *planes, size_t count)
{
    vec3 sum = {0};
    for (size_t i = 0; i < cell->vertices.count; i++)
        sum = vec3_add(sum, cell->vertices.items[i]);
    vec3 inside = vec3_divide(sum, (double)cell->vertices.count);
    for (size_t i = 0; i < count; i++)
        if (plane_height(&planes[i], inside) > 0)
            planes[i] = plane_reversed(planes[i]);
}

bool turn_outwards(cut_scratch *scratch, const mapconv_face *faces, plane *planes, size_t count,
                   box space, bool *found)
{
    cells generations[2] = {{.count = 1}};
    size_t now = 0;
    bool ok = polyhedron_space(&generations[now].cell[0], space);
    for (uint32_t i = 0; ok && i < count && generations[now].count; i++) {
        if (plane_exists(&planes[i]) && !repeats_earlier(planes, i)) {
            ok = divide(scratch, &generations[now], planes, i, &generations[!now]);
            now = !now;
        }
    }
    const polyhedron *brush = ok ? nearest_closed(&generations[now], faces, planes, count) : NULL;
    if (brush)
        face_away_from(brush, planes, count);
    *found = brush != NULL;
    for (size_t i = 0; i < MOST_CELLS; i++) {
        polyhedron_free(&generations[0].cell[i]);
        polyhedron_free(&generations[1].cell[i]);
    }
    return ok;
}
