/* Convex decomposition of a shell.
 *
 * Space is divided, by the planes of the surface itself, until the part of the surface in each cell
 * is convex. The piece is then what lies in the cell and behind that part. A cell is also divided
 * between faces that share a plane but look different. If the shell is open, or the pieces do not
 * add up to its volume, each of its polygons becomes a thin piece instead. */
#include "geometry/split.h"

#include "geometry/polyhedron.h"

enum {
    CANDIDATES = 12,       /* planes to compare for one division */
    MANY_FRAGMENTS = 128,  /* past this, a lopsided division would make the work quadratic */
    MOST_FRAGMENTS = 2000, /* the most in one piece; well within a brush's limit of faces */
    CUT_COST = 8,          /* the cost of cutting a fragment, where one of imbalance costs 1 */
    DEEPEST = 400,         /* only a surface that crosses itself gets this far */
    WORK_PER_PART = 20000, /* fragments visited; a limit for surfaces that cross themselves */
};

static const double thin_depth = 1; /* units */
static const double point_distance =
    64; /* how far from an edge the third point of a new plane is put */
static const double point_precision = 1e-9;

/* What the current cell has of one part of the shell. */
typedef struct fragment {
    size_t part;
    size_t first, count; /* a range of the splitter's `corners` */
} fragment;

typedef struct range {
    size_t first, end;
} range;

/* `fragments` and `corners` are stacks: each cell's are on top of its parent's. A facet's side is
 * twice a number in `planes`, plus one if reversed. `planes` starts with those of the shell's
 * parts. */
typedef struct splitter {
    const shell *shell;
    const mapconv_face *faces;
    pieces *result;
    ARRAY(piece_side) planes;
    ARRAY(fragment) fragments;
    point_list corners;
    cut_scratch scratch;
    double volume;
    size_t work;
    bool has_no_inside; /* the surface crosses itself, or the pieces miss its volume */
} splitter;

static polygon fragment_polygon(const splitter *s, size_t number)
{
    const fragment *f = &s->fragments.items[number];
    return (polygon){s->corners.items + f->first, f->count};
}

static const shell_part *part_of(const splitter *s, size_t number)
{
    return &s->shell->parts.items[s->fragments.items[number].part];
}

static piece_side reversed(piece_side side)
{
    return (piece_side){{side.points[2], side.points[1], side.points[0]}, side.face, side.inner};
}

static plane plane_of(piece_side side)
{
    plane p;
    plane_through(side.points, &p);
    return p;
}

static piece_side side_named(const splitter *s, uint32_t name)
{
    return name & 1 ? reversed(s->planes.items[name / 2]) : s->planes.items[name / 2];
}

static piece_side side_of_part(const shell_part *part)
{
    return (piece_side){{part->points[0], part->points[1], part->points[2]}, part->face, false};
}

/* A side that is square to the part, passes through an edge of a polygon in the part, and faces
 * away from that polygon. */
static piece_side side_at_edge(const shell_part *part, polygon p, size_t edge)
{
    vec3 from = p.points[edge];
    vec3 behind = vec3_sub(from, vec3_scale(part->plane.normal, point_distance));
    return (piece_side){{vec3_tidy(p.points[(edge + 1) % p.count], point_precision),
                         vec3_tidy(from, point_precision), vec3_tidy(behind, point_precision)},
                        part->face,
                        true};
}

static bool lies_in(const splitter *s, size_t number, const plane *p)
{
    return lies_in_plane(fragment_polygon(s, number), part_of(s, number)->plane.normal, p,
                         s->shell->tolerance);
}

typedef struct division {
    size_t front, back, both;
} division;

static division divide_by(const splitter *s, range cell, const plane *p)
{
    division d = {0};
    for (size_t i = cell.first; i < cell.end; i++) {
        extent e = polygon_extent(fragment_polygon(s, i), p);
        bool front = e.high > s->shell->tolerance;
        bool back = e.low < -s->shell->tolerance;
        d.front += front;
        d.back += back;
        d.both += front && back;
    }
    return d;
}

/* An axial side that halves the cell's longest extent. */
static piece_side axial_side(const splitter *s, range cell)
{
    box bounds = EMPTY_BOX;
    for (size_t i = cell.first; i < cell.end; i++)
        bounds = box_around(bounds, fragment_polygon(s, i).points, fragment_polygon(s, i).count);
    int axis = AXIS_X;
    while (vec3_get(vec3_sub(bounds.high, bounds.low), axis) < box_size(bounds))
        axis++;
    vec3 at = vec3_tidy(box_centre(bounds), box_size(bounds) / 16);
    return (piece_side){{vec3_add(at, vec3_along((axis + 1) % 3, point_distance)), at,
                         vec3_add(at, vec3_along((axis + 2) % 3, point_distance))},
                        part_of(s, cell.first)->face,
                        true};
}

/* Tries a few planes that have some of the surface in front of them, and takes the one that divides
 * the cell best. False if there is none, which means that the surface is convex. */
static bool find_reflex_side(const splitter *s, range cell, piece_side *side)
{
    const size_t stride = 100003; /* a prime above any count, to visit all fragments well mixed */
    size_t count = cell.end - cell.first;
    size_t least = SIZE_MAX;
    size_t smaller_half = 0;
    /* A cache of the flat faces, from 1, that have nothing in front. A face may have many parts. */
    size_t supporting[61] = {0};
    for (size_t i = 0, found = 0; i < count && found < CANDIDATES; i++) {
        const shell_part *part = part_of(s, cell.first + i * stride % count);
        size_t *known = &supporting[part->face % COUNT_OF(supporting)];
        if (*known == part->face + 1)
            continue;
        division d = divide_by(s, cell, &part->plane);
        *known = d.front || s->shell->bent ? *known : part->face + 1;
        size_t cost = CUT_COST * d.both + (d.front > d.back ? d.front - d.back : d.back - d.front);
        found += d.front > 0;
        if (d.front && cost < least) {
            least = cost;
            smaller_half = d.front < d.back ? d.front : d.back;
            *side = side_of_part(part);
        }
    }
    if (least != SIZE_MAX && count > MANY_FRAGMENTS && smaller_half < count / 8)
        *side = axial_side(s, cell);
    return least != SIZE_MAX;
}

static bool show_the_same(const splitter *s, size_t a, size_t b)
{
    const mapconv_face *f = &s->faces[part_of(s, a)->face];
    const mapconv_face *g = &s->faces[part_of(s, b)->face];
    if (!text_equal(f->surface->texture, g->surface->texture) ||
        !text_equal(f->surface->material, g->surface->material))
        return false;
    for (size_t i = 0; i < 3; i++)
        if (f->surface->numbers[i] != g->surface->numbers[i])
            return false;
    /* WED works out the vectors of an imported triangle only roughly, from its UV list. */
    double texels = f->surface->number_count > 3 && g->surface->number_count > 3 ? 0.2 : 0.004;
    mapconv_mapping first = mapconv_face_mapping(f);
    mapconv_mapping second = mapconv_face_mapping(g);
    polygon p = fragment_polygon(s, b);
    for (size_t i = 0; i < p.count; i++) {
        mapconv_texel x = mapconv_texel_at(&first, p.points[i]);
        mapconv_texel y = mapconv_texel_at(&second, p.points[i]);
        if (greater(fabs(x.s - y.s), fabs(x.t - y.t)) > texels)
            return false;
    }
    return true;
}

static bool find_edge_between(const splitter *s, size_t a, size_t b, piece_side *side)
{
    polygon p = fragment_polygon(s, a);
    double tolerance = s->shell->tolerance;
    for (size_t edge = 0; edge < p.count; edge++) {
        *side = side_at_edge(part_of(s, a), p, edge);
        plane between = plane_of(*side);
        extent other = polygon_extent(fragment_polygon(s, b), &between);
        if (other.low >= -tolerance && other.high > tolerance &&
            polygon_extent(p, &between).low < -tolerance)
            return true;
    }
    return false;
}

/* The range of fragments from `first` on that belong to one face, which always follow each
 * other. */
static range face_from(const splitter *s, size_t first, size_t limit)
{
    range own = {first, first};
    while (own.end < limit && part_of(s, own.end)->face == part_of(s, first)->face)
        own.end++;
    return own;
}

static bool find_seam_between(const splitter *s, range first, range second, piece_side *side)
{
    const plane *in = &part_of(s, first.first)->plane;
    if (!s->shell->bent && vec3_dot(in->normal, part_of(s, second.first)->plane.normal) < 0.9)
        return false;
    for (size_t a = first.first; a < first.end; a++)
        for (size_t b = second.first; b < second.end; b++)
            if (lies_in(s, b, &part_of(s, a)->plane) && !show_the_same(s, a, b) &&
                (find_edge_between(s, a, b, side) || find_edge_between(s, b, a, side)))
                return true;
    return false;
}

/* One side of a brush has one texture mapping, so two faces in a plane need a cut between them. */
static bool find_seam(const splitter *s, range cell, piece_side *side)
{
    for (range a = {cell.first, cell.first}; (a = face_from(s, a.end, cell.end)).first < cell.end;)
        for (range b = a; (b = face_from(s, b.end, cell.end)).first < cell.end;)
            if (find_seam_between(s, a, b, side))
                return true;
    return false;
}

/* Pushes the part of a fragment that is behind the plane. A fragment that lies in the plane goes
 * with the solid that it bounds. */
static bool push_part_behind(splitter *s, size_t number, const plane *by)
{
    double tolerance = s->shell->tolerance;
    fragment whole = s->fragments.items[number];
    extent e = polygon_extent(fragment_polygon(s, number), by);
    if (e.low >= -tolerance &&
        (e.high > tolerance || vec3_dot(part_of(s, number)->plane.normal, by->normal) <= 0))
        return true;
    if (e.high <= tolerance)
        return array_push(&s->fragments, whole);
    fragment part = {whole.part, s->corners.count, 0};
    if (!array_reserve(&s->corners, part.first + 2 * whole.count))
        return false;
    part.count = polygon_clip(fragment_polygon(s, number), by, tolerance, &s->corners);
    return !part.count || array_push(&s->fragments, part);
}

/* A piece's side shows the surface that lies in it, whichever plane first cut it. */
static bool add_piece_side(splitter *s, range cell, uint32_t name)
{
    piece_side side = side_named(s, name);
    plane p = plane_of(side);
    for (size_t i = cell.first; i < cell.end; i++) {
        if (lies_in(s, i, &p)) {
            side.face = part_of(s, i)->face;
            side.inner = false;
            break;
        }
    }
    return array_push(&s->result->sides, side);
}

static bool add_piece(splitter *s, polyhedron *space, range cell)
{
    for (size_t i = cell.first; i < cell.end; i++) {
        uint32_t name = (uint32_t)(2 * s->fragments.items[i].part);
        cut by = {part_of(s, i)->plane, name, s->shell->tolerance};
        cut_result result = polyhedron_cut(&s->scratch, space, by);
        if (result == CUT_ALL || result == CUT_FAILED)
            return result == CUT_ALL;
    }
    s->has_no_inside |= polyhedron_side_count(space) < space->facets.count;
    s->volume += polyhedron_volume(space);
    for (size_t i = 0; i < space->facets.count && !s->has_no_inside; i++)
        if (!add_piece_side(s, cell, space->facets.items[i].side))
            return false;
    return array_push(&s->result->ends, s->result->sides.count);
}

static bool split_cell(splitter *s, polyhedron *space, range cell, int depth);

static bool split_half(splitter *s, const polyhedron *space, range cell, uint32_t name, int depth)
{
    cut by = {plane_of(side_named(s, name)), name, s->shell->tolerance};
    range part = {s->fragments.count, 0};
    size_t corner_count = s->corners.count;
    polyhedron half = {0};
    cut_result result = polyhedron_cut_into(&s->scratch, space, by, &half);
    if (result == CUT_MISSED) {
        /* Rounding has left a fragment outside its cell; cut finely, or lose a sliver. */
        by.on_plane = 0;
        result = polyhedron_cut_into(&s->scratch, space, by, &half);
    }
    bool ok = result != CUT_FAILED;
    for (size_t i = cell.first; ok && result == CUT_MADE && i < cell.end; i++)
        ok = push_part_behind(s, i, &by.plane);
    part.end = s->fragments.count;
    ok = ok && (part.first == part.end || split_cell(s, &half, part, depth + 1));
    polyhedron_free(&half);
    s->fragments.count = part.first;
    s->corners.count = corner_count;
    return ok;
}

static bool split_cell(splitter *s, polyhedron *space, range cell, int depth)
{
    s->work += cell.end - cell.first;
    s->has_no_inside |= depth > DEEPEST || s->work > WORK_PER_PART * s->shell->parts.count;
    if (s->has_no_inside)
        return true;
    piece_side side;
    if (cell.end - cell.first > MOST_FRAGMENTS)
        side = axial_side(s, cell);
    else if (!find_reflex_side(s, cell, &side) && !find_seam(s, cell, &side))
        return add_piece(s, space, cell);
    uint32_t name = (uint32_t)(2 * s->planes.count);
    return array_push(&s->planes, side) && split_half(s, space, cell, name, depth) &&
           split_half(s, space, cell, name + 1, depth);
}

static bool split_solid(splitter *s)
{
    const shell *whole = s->shell;
    if (!array_resize(&s->corners, whole->corners.count))
        return false;
    memcpy(s->corners.items, whole->corners.items, whole->corners.count * sizeof(vec3));
    for (size_t i = 0; i < whole->parts.count; i++) {
        const shell_part *part = &whole->parts.items[i];
        if (!array_push(&s->planes, side_of_part(part)) ||
            !array_push(&s->fragments, (fragment){i, part->first, part->count}))
            return false;
    }
    polyhedron space = {0};
    box bounds = box_around(EMPTY_BOX, whole->corners.items, whole->corners.count);
    bool ok = polyhedron_space(&space, box_grown(bounds, point_distance)) &&
              split_cell(s, &space, (range){0, s->fragments.count}, 0);
    polyhedron_free(&space);
    s->has_no_inside |=
        fabs(s->volume - shell_volume(whole)) > whole->tolerance * shell_area(whole);
    return ok;
}

static bool add_thin_piece(const shell *s, const shell_part *part, pieces *result)
{
    piece_side back = reversed(side_of_part(part));
    for (size_t i = 0; i < 3; i++)
        back.points[i] = vec3_tidy(
            vec3_sub(back.points[i], vec3_scale(part->plane.normal, thin_depth)), point_precision);
    bool ok = array_push(&result->sides, side_of_part(part)) && array_push(&result->sides, back);
    for (size_t edge = 0; ok && edge < part->count; edge++)
        ok = array_push(&result->sides, side_at_edge(part, shell_part_polygon(s, part), edge));
    return ok && array_push(&result->ends, result->sides.count);
}

bool split_shell(const shell *s, const mapconv_face *faces, pieces *result)
{
    splitter work = {.shell = s, .faces = faces, .result = result};
    result->sides.count = result->ends.count = 0;
    bool ok = !s->closed || split_solid(&work);
    free(work.planes.items);
    free(work.fragments.items);
    free(work.corners.items);
    cut_scratch_free(&work.scratch);
    result->thin = !s->closed || work.has_no_inside;
    if (result->thin)
        result->sides.count = result->ends.count = 0;
    for (size_t i = 0; ok && result->thin && i < s->parts.count; i++)
        ok = add_thin_piece(s, &s->parts.items[i], result);
    return ok;
}

void pieces_free(pieces *p)
{
    free(p->sides.items);
    free(p->ends.items);
    *p = (pieces){0};
}
