/* Taylor series, after the angle has been reduced to a range in which they converge quickly. */
#include "geometry/angle.h"

#include "base/number.h"

/* Twelve decimals keep a texture within 1e-6 texel across the largest level. */
static const double precision = 0.5e-12;

/* Half of pi in two parts. The first is so short that its small multiples are exact. */
static const double quarter_turn = 1.57079632673412561417;
static const double quarter_turn_rest = 6.07710050650619224932e-11;

/* 1 - x^2/((n+1)(n+2)) * (1 - x^2/((n+3)(n+4)) * ...), which is what the sine's and the cosine's
 * series have in common. Within an eighth of a turn, the terms that are left out do not show. */
static double series_after(int n, double square)
{
    double sum = 1;
    for (int k = n + 13; k > n; k -= 2)
        sum = 1 - square * (1.0 / (k * (k + 1))) * sum;
    return sum;
}

/* The cosine and sine of x + rest, where `rest` is below the last bit of x. The small terms are
 * added up first. */
static vec2 near_zero(double x, double rest)
{
    double square = x * x;
    double head = 1 - square / 2;
    double tail = (1 - head - square / 2) + square * square / 24 * series_after(4, square);
    return (vec2){head + (tail - x * rest),
                  x + (rest * head - x * square / 6 * series_after(3, square))};
}

static vec2 turned(vec2 v, int64_t quarters)
{
    const vec2 turns[] = {v, {0 - v.b, v.a}, {0 - v.a, 0 - v.b}, {v.b, 0 - v.a}};
    return turns[(uint64_t)quarters & 3];
}

vec2 direction_of(double degrees)
{
    if (number_is_whole(degrees) && (int64_t)degrees % 90 == 0)
        return turned((vec2){1, 0}, (int64_t)degrees / 90);
    if (!isfinite(degrees))
        return (vec2){1, 0};
    double radians = fmod(degrees, 360) * (M_PI / 180);
    double quarters = round(radians / quarter_turn);
    double rough = radians - quarters * quarter_turn;
    double x = rough - quarters * quarter_turn_rest;
    vec2 v = turned(near_zero(x, rough - x - quarters * quarter_turn_rest), (int64_t)quarters);
    return (vec2){number_tidy(v.a, precision), number_tidy(v.b, precision)};
}

/* The angle in degrees, for a tangent from 0 to 1. An angle past 15 degrees is counted from 30, to
 * keep the series short. */
static double arc_tangent(double tangent)
{
    const double root_3 = 1.73205080756887729353;
    bool from_30 = tangent > 2 - root_3;
    double t = from_30 ? (tangent * root_3 - 1) / (tangent + root_3) : tangent;
    double sum = 0;
    for (int k = 29; k > 1; k -= 2)
        sum = t * t * (1.0 / k - sum);
    return (t - t * sum) * (180 / M_PI) + (from_30 ? 30 : 0);
}

double degrees_of(vec2 direction)
{
    double a = fabs(direction.a);
    double b = fabs(direction.b);
    double degrees = b == 0 ? 0 : b <= a ? arc_tangent(b / a) : 90 - arc_tangent(a / b);
    degrees = direction.a < 0 ? 180 - degrees : degrees;
    return direction.b < 0 ? 360 - degrees : degrees;
}

quaternion quaternion_of(double pitch, double yaw, double roll)
{
    vec2 p = direction_of(pitch / 2);
    vec2 y = direction_of(yaw / 2);
    vec2 r = direction_of(roll / 2);
    return (quaternion){r.b * p.a * y.a - r.a * p.b * y.b, r.a * p.b * y.a + r.b * p.a * y.b,
                        r.a * p.a * y.b - r.b * p.b * y.a, r.a * p.a * y.a + r.b * p.b * y.b};
}
