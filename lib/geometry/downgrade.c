/* Finding Standard's rotation, scales and offsets for a mapping.
 *
 * The mapping is first flattened onto the face's base plane, where each texture axis is a 2D
 * vector. If the two are at right angles, the numbers are read off them. Otherwise the rotation is
 * found by bisection, each scale by least squares over the polygon's corners, and each offset as
 * the middle of the remaining error. Every number is then rounded as far as the error allows. */
#include "geometry/downgrade.h"

#include "geometry/projection.h"

/* Axes that agree to this part of their length are the same: under 0.001 texel at the edge of the
 * largest level. */
static const double same_axis = 2e-9;

/* How many texels each of rotation, scale and offset may cost when it is rounded to few
 * decimals. */
static const double plainness = 0.0005;

/* A mapping as the base plane sees it: texel[i] = row[i] . (a, b) + offset[i]. */
typedef struct flat_mapping {
    base_plane base;
    vec2 row[2];
    double offset[2];
} flat_mapping;

static double dot(vec2 p, vec2 q)
{
    return p.a * q.a + p.b * q.b;
}

static double length(vec2 v)
{
    return sqrt(dot(v, v));
}

/* The V axis that Standard pairs with a U axis. For a V axis, the negated result is its U. */
static vec2 across(vec2 u)
{
    return (vec2){u.b, -u.a};
}

static vec2 scaled(vec2 v, double factor)
{
    return (vec2){v.a * factor, v.b * factor};
}

static vec2 flattened(vec3 v, base_plane base)
{
    return (vec2){vec3_get(v, base.a), vec3_get(v, base.b)};
}

/* The plane's equation takes the dropped axis out of the mapping. */
static flat_mapping flat_mapping_of(const mapconv_face *face)
{
    vec3 normal = outward_normal(face->points);
    mapconv_mapping mapping = mapconv_face_mapping(face);
    flat_mapping flat = {.base = base_plane_of(face)};
    double steepest = vec3_get(normal, flat.base.dropped);
    for (int i = 0; i < 2; i++) {
        double dropped = vec3_get(mapping.axis[i], flat.base.dropped);
        double share = dropped != 0 && steepest != 0 ? dropped / steepest : 0;
        flat.row[i] = flattened(vec3_sub(mapping.axis[i], vec3_scale(normal, share)), flat.base);
        flat.offset[i] = mapping.offset[i] + share * vec3_dot(normal, face->points[1]);
    }
    return flat;
}

static bool same_angle(double a, double b)
{
    return number_is_nearly_whole((a - b) / 360);
}

/* A half turn with both scales negated is the same mapping. Prefer positive scales, then the
 * rotation that the mapper saw, then the smaller turn. */
static void choose_plainest(mapconv_projection *p, double seen)
{
    int negative = (p->scale[0] < 0) + (p->scale[1] < 0);
    double other = p->rotation < 180 ? p->rotation + 180 : p->rotation - 180;
    bool half_turn = negative == 2;
    if (negative == 1 && !same_angle(p->rotation, seen))
        half_turn = same_angle(other, seen) || (p->rotation > 90 && p->rotation <= 270);
    if (half_turn) {
        p->rotation = number_tidy(other, 1e-12);
        p->scale[0] = -p->scale[0];
        p->scale[1] = -p->scale[1];
    }
    if (same_angle(p->rotation, seen))
        p->rotation = seen;
    else if (p->rotation == 360)
        p->rotation = 0;
}

static bool is_upgraded(const mapconv_face *face)
{
    vec3 axes[2];
    if (face->projection.form != MAPCONV_VALVE)
        return false;
    standard_axes(face, face->projection.rotation, axes);
    return vec3_max_abs(vec3_sub(axes[0], face->projection.axes[0])) <= same_axis &&
           vec3_max_abs(vec3_sub(axes[1], face->projection.axes[1])) <= same_axis;
}

/* Whether an editor could have shown the number: it has at most six decimals. */
static bool is_plain(double number)
{
    return number == number_tidy(number, 0.4e-6);
}

/* A fraction may be the mapper's own, but a number that is all but whole is noise. */
static double plain_offset(double texels)
{
    double plain = number_tidy(texels, plainness);
    return number_is_whole(plain) ? plain : number_tidy(texels, plainness / 1000);
}

bool downgrade_exactly(const mapconv_face *face, mapconv_projection *standard)
{
    *standard = face->projection;
    standard->form = MAPCONV_STANDARD;
    standard->axes = NULL;
    if (is_upgraded(face))
        return true;
    flat_mapping flat = flat_mapping_of(face);
    standard->rotation = number_tidy(degrees_of(flat.row[0]), same_axis * (180 / M_PI) / 2);
    if (!is_plain(standard->rotation))
        return false;
    vec2 direction = direction_of(standard->rotation);
    for (int i = 0; i < 2; i++, direction = across(direction)) {
        double along = dot(flat.row[i], direction);
        if (fabs(along) < 1 / COLLAPSED_SCALE ||
            fabs(dot(flat.row[i], across(direction))) > same_axis * fabs(along))
            return false;
        standard->scale[i] = number_tidy(1 / along, same_axis / fabs(along));
        standard->offset[i] = plain_offset(flat.offset[i]);
        if (!is_plain(standard->scale[i]) || standard->scale[i] == 0)
            return false;
    }
    choose_plainest(standard, face->projection.rotation);
    return true;
}

/* A face on its base plane, measured from the mean of its corners. */
typedef struct fitting {
    flat_mapping flat;
    polygon polygon;
    vec2 centre;
    vec2 spread[2]; /* the covariance of the corners */
} fitting;

static vec2 corner(const fitting *f, size_t i)
{
    vec2 p = flattened(f->polygon.points[i], f->flat.base);
    return (vec2){p.a - f->centre.a, p.b - f->centre.b};
}

static fitting fitting_of(const mapconv_face *face, polygon p)
{
    fitting f = {.flat = flat_mapping_of(face), .polygon = p};
    vec2 sum = {0};
    for (size_t i = 0; i < p.count; i++)
        sum = (vec2){sum.a + corner(&f, i).a, sum.b + corner(&f, i).b};
    f.centre = scaled(sum, 1 / (double)p.count);
    for (size_t i = 0; i < p.count; i++) {
        vec2 c = corner(&f, i);
        f.spread[0] = (vec2){f.spread[0].a + c.a * c.a, f.spread[0].b + c.a * c.b};
        f.spread[1] = (vec2){f.spread[0].b, f.spread[1].b + c.b * c.b};
    }
    return f;
}

/* The texels to the unit, along a direction, that stand in best for a row: least squares. */
static double best_slope(const fitting *f, int row, vec2 direction)
{
    vec2 weighted = {dot(f->spread[0], direction), dot(f->spread[1], direction)};
    double variance = dot(weighted, direction);
    return variance > 1e-9 ? dot(f->flat.row[row], weighted) / variance
                           : dot(f->flat.row[row], direction);
}

/* The range of what is left of a row, over the corners, when `fitted` is taken from it. */
static extent residue(const fitting *f, int row, vec2 fitted)
{
    vec2 left = {f->flat.row[row].a - fitted.a, f->flat.row[row].b - fitted.b};
    extent e = {HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < f->polygon.count; i++) {
        double texels = dot(left, corner(f, i));
        e = (extent){lesser(e.low, texels), greater(e.high, texels)};
    }
    double at_centre = dot(left, f->centre) + f->flat.offset[row];
    return (extent){e.low + at_centre, e.high + at_centre};
}

static double row_error(const fitting *f, int row, vec2 u)
{
    vec2 direction = row ? across(u) : u;
    extent e = residue(f, row, scaled(direction, best_slope(f, row, direction)));
    return (e.high - e.low) / 2;
}

static vec2 unit_or(vec2 v, vec2 fallback)
{
    double size = length(v);
    return size > 1e-30 ? scaled(v, 1 / size) : fallback;
}

/* Turning from the direction that suits U to the one that suits V trades the one's error for the
 * other's. The worse of the two is least about where they meet. */
static vec2 best_direction(const fitting *f, double *error)
{
    vec2 for_v = scaled(across(f->flat.row[1]), -1);
    vec2 for_u = unit_or(f->flat.row[0], unit_or(for_v, (vec2){1, 0}));
    for_v = unit_or(scaled(for_v, dot(for_u, for_v) < 0 ? -1 : 1), for_u);
    vec2 best = for_u;
    *error = row_error(f, 1, for_u);
    vec2 tried = for_v;
    for (int step = 0; step < 10 && *error > plainness; step++) {
        double u_error = row_error(f, 0, tried);
        double v_error = row_error(f, 1, tried);
        if (greater(u_error, v_error) < *error) {
            *error = greater(u_error, v_error);
            best = tried;
        }
        *(u_error < v_error ? &for_u : &for_v) = tried;
        tried = unit_or((vec2){for_u.a + for_v.a, for_u.b + for_v.b}, best);
    }
    return best;
}

double downgrade_best_fit(const mapconv_face *face, polygon p, mapconv_projection *standard)
{
    fitting f = fitting_of(face, p);
    double error;
    vec2 direction = best_direction(&f, &error);
    double slack = greater(plainness, error / 200);
    /* Small faces are held to the precision of large ones, so that neighbours get equal numbers. */
    double reach = greater(256, sqrt(f.spread[0].a + f.spread[1].b));
    double fastest = greater(1e-3, greater(length(f.flat.row[0]), length(f.flat.row[1])));
    *standard = (mapconv_projection){.form = MAPCONV_STANDARD};
    standard->rotation =
        number_tidy(degrees_of(direction), slack / (reach * fastest) * (180 / M_PI));
    direction = direction_of(standard->rotation);
    error = 0;
    for (int i = 0; i < 2; i++, direction = across(direction)) {
        double slope = best_slope(&f, i, direction);
        double scale = fabs(slope) > 1 / COLLAPSED_SCALE ? 1 / slope : COLLAPSED_SCALE;
        double scale_slack = fabs(scale) * lesser(0.01, fabs(scale) * slack / reach);
        standard->scale[i] = effective_scale(number_tidy(scale, scale_slack));
        extent e = residue(&f, i, scaled(direction, 1 / standard->scale[i]));
        standard->offset[i] = number_tidy((e.low + e.high) / 2, 2 * slack);
        error = greater(error, greater(e.high - standard->offset[i], standard->offset[i] - e.low));
    }
    choose_plainest(standard, face->projection.rotation);
    return error;
}

owned_projection with_axes(const mapconv_face *face, mapconv_form form)
{
    if (form == MAPCONV_VALVE && face->projection.form == MAPCONV_STANDARD)
        return upgraded(face);
    mapconv_mapping mapping = mapconv_face_mapping(face);
    if (form != MAPCONV_VALVE)
        return vectors_of(&mapping);
    mapconv_face standard = *face;
    if (lies_in_base_plane(&mapping, base_plane_of(face)) &&
        downgrade_exactly(face, &standard.projection))
        return upgraded(&standard);
    return valve_of(&mapping);
}
