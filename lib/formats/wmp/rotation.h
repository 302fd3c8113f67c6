/* How an object is turned. A file has three angles about Z, X and Y, and a record has pan, tilt
 * and roll. All are in degrees here. */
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

/* A file's radians were floats, so they are rounded to what those could tell apart. */
vec3 degrees_from_file(vec3 radians);
vec3 radians_for_file(vec3 degrees);

matrix matrix_of_turn(vec3 turn);

vec3 pan_tilt_roll_of(vec3 turn);
vec3 turn_of(vec3 pan_tilt_roll);

#endif
