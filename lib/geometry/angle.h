/* Sines and arc tangents from plain arithmetic, since C libraries differ in their last bit, and
 * output must not. */
#ifndef GEOMETRY_ANGLE_H
#define GEOMETRY_ANGLE_H

typedef struct vec2 {
    double a, b;
} vec2;

/* Cosine and sine: exact at right angles, and otherwise to twelve decimals. */
vec2 direction_of(double degrees);

/* A direction's angle from 0 up to 360, counter-clockwise from `a` towards `b`. */
double degrees_of(vec2 direction);

/* A rotation: an axis times the sine of half the angle, and the cosine of that. */
typedef struct quaternion {
    double x, y, z, w;
} quaternion;

/* The rotation that rolls about X, pitches about Y, and then yaws about Z, all in degrees. */
quaternion quaternion_of(double pitch, double yaw, double roll);

#endif
