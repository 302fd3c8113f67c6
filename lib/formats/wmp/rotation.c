/* Converts between a .wmp's angles and pan, tilt and roll, by way of a matrix. */
#include "formats/wmp/rotation.h"

#include "geometry/angle.h"

static const double degree_tolerance = 5e-5;

/* A cosine below this limit leaves two of the angles on one axis. */
static const double gimbal_lock = 1e-6;

matrix matrix_product(matrix a, matrix b)
{
    for (vec3 *row = a.rows; row < a.rows + 3; row++)
        *row = vec3_add(vec3_add(vec3_scale(b.rows[0], row->x), vec3_scale(b.rows[1], row->y)),
                        vec3_scale(b.rows[2], row->z));
    return a;
}

vec3 degrees_from_file(vec3 radians)
{
    return vec3_tidy(vec3_scale(radians, 180 / M_PI), degree_tolerance);
}

vec3 radians_for_file(vec3 degrees)
{
    return vec3_tidy(vec3_scale(degrees, M_PI / 180), 1e-9);
}

/* The matrix that turns counter-clockwise about an axis. */
static matrix about(int axis, double degrees)
{
    vec2 d = direction_of(degrees);
    int i = (axis + 1) % 3;
    int k = (axis + 2) % 3;
    matrix m = UNTURNED;
    m.rows[i] = vec3_with(vec3_along(i, d.a), k, -d.b);
    m.rows[k] = vec3_with(vec3_along(i, d.b), k, d.a);
    return m;
}

matrix matrix_of_turn(vec3 turn)
{
    return matrix_product(matrix_product(about(AXIS_Z, turn.x), about(AXIS_X, turn.y)),
                          about(AXIS_Y, turn.z));
}

/* The angle of a direction, from -180 to 180. */
static double signed_degrees(double along, double across)
{
    double degrees = degrees_of((vec2){along, across});
    return degrees > 180 ? degrees - 360 : degrees;
}

vec3 pan_tilt_roll_of(vec3 turn)
{
    matrix m = matrix_of_turn(turn);
    const vec3 *r = m.rows;
    double flat = sqrt(r[0].x * r[0].x + r[1].x * r[1].x);
    vec3 angles = {
        flat < gimbal_lock ? signed_degrees(r[1].y, -r[0].y) : signed_degrees(r[0].x, r[1].x),
        signed_degrees(flat, r[2].x), flat < gimbal_lock ? 0 : signed_degrees(r[2].z, r[2].y)};
    angles = vec3_tidy(angles, 2 * degree_tolerance);
    return vec3_with(angles, AXIS_X, angles.x < 0 ? number_tidy(angles.x + 360, 1e-9) : angles.x);
}

vec3 turn_of(vec3 pan_tilt_roll)
{
    matrix m = matrix_product(
        matrix_product(about(AXIS_Z, pan_tilt_roll.x), about(AXIS_Y, -pan_tilt_roll.y)),
        about(AXIS_X, pan_tilt_roll.z));
    const vec3 *r = m.rows;
    double flat = sqrt(r[0].y * r[0].y + r[1].y * r[1].y);
    return (vec3){
        flat < gimbal_lock ? signed_degrees(r[0].x, r[1].x) : signed_degrees(r[1].y, -r[0].y),
        signed_degrees(flat, r[2].y), flat < gimbal_lock ? 0 : signed_degrees(r[2].z, -r[2].x)};
}
