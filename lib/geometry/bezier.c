/* A biquadratic Bezier piece is a weighted sum of nine control points. The derivatives of the
 * weights give its tangents, and so its normal. */
#include "geometry/bezier.h"

typedef struct weights {
    double of[3];
} weights;

static weights curve_at(double t)
{
    return (weights){{(1 - t) * (1 - t), 2 * t * (1 - t), t * t}};
}

static weights slope_at(double t)
{
    return (weights){{t - 1, 1 - 2 * t, t}};
}

surface_point control_point(const mapconv_patch *patch, size_t index)
{
    const double *numbers = &patch->controls[index * CONTROL_NUMBERS];
    return (surface_point){.position = {numbers[0], numbers[1], numbers[2]},
                           .texel = {numbers[3], numbers[4]}};
}

static surface_point blend(const bezier *piece, weights columns, weights rows)
{
    double sum[CONTROL_NUMBERS] = {0};
    for (size_t c = 0; c < 3; c++) {
        for (size_t r = 0; r < 3; r++) {
            size_t control = (piece->column + c) * piece->patch->height + piece->row + r;
            const double *numbers = piece->patch->controls + control * CONTROL_NUMBERS;
            for (size_t i = 0; i < CONTROL_NUMBERS; i++)
                sum[i] += columns.of[c] * rows.of[r] * numbers[i];
        }
    }
    return (surface_point){.position = {sum[0], sum[1], sum[2]}, .texel = {sum[3], sum[4]}};
}

/* Returns false, with a normal that points straight up, where the surface is pinched to a line or a
 * point. */
static bool normal_at(const bezier *piece, double u, double v, vec3 *normal)
{
    const double pinched = 1e-6; /* square units; above the rounding of the largest level */
    vec3 across = vec3_cross(blend(piece, slope_at(u), curve_at(v)).position,
                             blend(piece, curve_at(u), slope_at(v)).position);
    double length = vec3_length(across);
    *normal = length > pinched ? vec3_divide(across, length) : (vec3){0, 0, 1};
    return length > pinched;
}

surface_point bezier_at(const bezier *piece, double u, double v)
{
    const double inwards = 0.01; /* a step so small that the normal looks the same */
    surface_point result = blend(piece, curve_at(u), curve_at(v));
    if (!normal_at(piece, u, v, &result.normal))
        normal_at(piece, u + (0.5 - u) * inwards, v + (0.5 - v) * inwards, &result.normal);
    return result;
}
