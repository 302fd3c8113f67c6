/* Searching for whole points that give nearly the same plane.
 *
 * A plane such as x = 400.37 has no whole point. So two far points are taken on one side of the
 * face, and a third on the other side, where the plane through those two and the face's centre
 * meets the grid. The farther the points are, the less the plane tilts; but compilers work in
 * floats, so the nearest that will do are the best. */
#include "geometry/whole.h"

#include "geometry/projection.h"

static const double farthest = 1e6;
static const double good_enough = WHOLE_PLANE_TOLERANCE / 4;

typedef struct search {
    plane wanted;
    polygon face;
    vec3 centre;
    int up; /* the axis that is nearest the normal */
    vec3 best[3];
    double error;
} search;

static vec3 rounded(vec3 v)
{
    return (vec3){round(v.x) + 0.0, round(v.y) + 0.0, round(v.z) + 0.0};
}

static void try_points(search *s, vec3 a, vec3 b, vec3 c)
{
    vec3 points[] = {rounded(a), rounded(b), rounded(c)};
    plane found;
    if (!plane_through(points, &found) ||
        greater(vec3_max_abs(a), greater(vec3_max_abs(b), vec3_max_abs(c))) > farthest - 1)
        return;
    double agreement = vec3_dot(found.normal, s->wanted.normal);
    extent e = polygon_extent(s->face, &found);
    /* A tiny face is near any plane, but its neighbours need this one. */
    double error =
        greater(greater(e.high, -e.low), vec3_length(vec3_cross(found.normal, s->wanted.normal)));
    if (error >= s->error)
        return;
    s->error = error;
    s->best[0] = points[0];
    s->best[1] = points[agreement < 0 ? 2 : 1];
    s->best[2] = points[agreement < 0 ? 1 : 2];
}

/* The point of a plane that is straight above or below the grid point nearest `near`. */
static vec3 point_on_plane(const search *s, const plane *p, vec3 near)
{
    vec3 foot = vec3_with(rounded(near), s->up, 0);
    return vec3_with(foot, s->up, -plane_height(p, foot) / vec3_get(p->normal, s->up));
}

static double off_grid(const search *s, vec3 point)
{
    return vec3_get(point, s->up) - round(vec3_get(point, s->up));
}

/* Finds the point of the plane that is nearest to being whole. Tries that many places from `start`
 * on, `step` apart, and a little to either side of that line. */
static vec3 nearest_to_grid(const search *s, const plane *p, vec3 start, vec3 step, vec3 aside,
                            int tries)
{
    vec3 best = point_on_plane(s, p, start);
    for (int i = 1; i < tries; i++) {
        vec3 point = point_on_plane(
            s, p, vec3_add(vec3_add(start, vec3_scale(step, i)), vec3_scale(aside, i % 7 - 3)));
        best = fabs(off_grid(s, point)) < fabs(off_grid(s, best)) ? point : best;
    }
    return best;
}

/* Tries points at that distance from the face. If the two far points are `overshot` to the other
 * side of the plane, the third is nearer than they are. */
static void try_radius(search *s, double radius, int along, bool overshot)
{
    const int tries = 512;
    vec3 forth = vec3_along(along, 1);
    vec3 aside = vec3_along(3 - along - s->up, 1);
    vec3 far[3] = {s->centre};
    for (int i = 1; i < 3; i++) {
        vec3 near =
            vec3_add(s->centre, vec3_scale(vec3_sub(vec3_scale(aside, 2 * i - 3), forth), radius));
        vec3 point =
            nearest_to_grid(s, &s->wanted, near, vec3_scale(forth, -0.25), aside, tries / 8);
        far[i] = vec3_add(rounded(point),
                          vec3_along(s->up, overshot ? copysign(1, off_grid(s, point)) : 0));
    }
    plane tilted;
    if (plane_through(far, &tilted) && fabs(vec3_get(tilted.normal, s->up)) > 0.5)
        try_points(
            s,
            nearest_to_grid(s, &tilted, s->centre, vec3_scale(forth, radius / tries), aside, tries),
            far[1], far[2]);
}

double make_points_whole(vec3 points[3], polygon p)
{
    box bounds = box_around(EMPTY_BOX, p.points, p.count);
    search s = {.face = p,
                .error = HUGE_VAL,
                .best = {rounded(points[0]), rounded(points[1]), rounded(points[2])}};
    vec3 corners[3];
    if (plane_through(points, &s.wanted)) {
        s.up = base_plane_with(s.wanted.normal, 0).dropped;
        s.centre =
            vec3_sub(box_centre(bounds),
                     vec3_scale(s.wanted.normal, plane_height(&s.wanted, box_centre(bounds))));
        polygon_plane_points(p, corners);
        try_points(&s, points[0], points[1], points[2]);
        try_points(&s, corners[0], corners[1], corners[2]);
    }
    double radius = greater(box_size(bounds), 16);
    while (plane_exists(&s.wanted) && s.error > good_enough && radius < farthest) {
        for (int way = 0; way < 4 && s.error > good_enough; way++)
            try_radius(&s, radius, (s.up + 1 + way % 2) % 3, way / 2);
        radius *= 2;
    }
    memcpy(points, s.best, sizeof s.best);
    return plane_exists(&s.wanted) ? lesser(s.error, NUMBER_LARGEST) : 0;
}

double round_standard(const mapconv_face *face, polygon p, mapconv_projection *whole)
{
    const mapconv_mapping exact = mapconv_face_mapping(face);
    mapconv_face turned = *face;
    vec3 centre = {0};
    for (size_t i = 0; i < p.count; i++)
        centre = vec3_add(centre, vec3_divide(p.points[i], (double)p.count));
    turned.projection.rotation = round(face->projection.rotation) + 0.0;
    mapconv_mapping m = mapconv_face_mapping(&turned);
    double worst = 0;
    *whole = turned.projection;
    for (int i = 0; i < 2; i++) {
        vec3 drift = vec3_sub(exact.axis[i], m.axis[i]);
        whole->offset[i] = number_in_range(round(exact.offset[i] + vec3_dot(drift, centre))) + 0.0;
        for (size_t k = 0; k < p.count; k++)
            worst = greater(
                worst, fabs(exact.offset[i] + vec3_dot(drift, p.points[k]) - whole->offset[i]));
    }
    return worst;
}
