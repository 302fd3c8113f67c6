/* How an object of a .wmp is turned. The file has three angles about Z, X and Y, which are called
 * its turn here, and a record has pan, tilt and roll. Both are in degrees unless their name says
 * radians. */
#ifndef FORMATS_WMP_ROTATION_H
#define FORMATS_WMP_ROTATION_H

#include "geometry/vector.h"

typedef struct matrix {
    vec3 rows[3];
} matrix;

#define UNTURNED ((matrix){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

static inline vec3 matrix_apply(const matrix *m, vec3 v)
{
    return (vec3){vec3_dot(m->rows[0], v), vec3_dot(m->rows[1], v), vec3_dot(m->rows[2], v)};
}

matrix matrix_product(matrix a, matrix b);

/* A file's radians were floats, so the degrees are rounded to what floats could tell apart. */
vec3 degrees_from_file(vec3 radians);
vec3 radians_for_file(vec3 degrees);

matrix matrix_of_turn(vec3 turn);

vec3 pan_tilt_roll_of(vec3 turn);
vec3 turn_of(vec3 pan_tilt_roll);

#endif
