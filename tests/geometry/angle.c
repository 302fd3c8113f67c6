#include "geometry/angle.h"
#include "support.h"

#include <math.h>

TEST(right_angles_are_exact)
{
    static const vec2 expected[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int quarters = -8; quarters <= 8; quarters++) {
        vec2 v = direction_of(90 * quarters);
        assert_true(v.a == expected[(quarters + 8) % 4].a && v.b == expected[(quarters + 8) % 4].b);
        assert_true(degrees_of(v) == 90 * ((quarters + 8) % 4));
    }
    assert_true(direction_of(60).a == 0.5 && direction_of(-30).b == -0.5);
    assert_true(direction_of(30).a == 0.866025403784);
}

TEST(the_series_agree_with_the_c_library)
{
    seed_random(3);
    for (int round = 0; round < 20000; round++) {
        double degrees = random_between(-720, 720);
        double radians = degrees * (M_PI / 180);
        assert_near(direction_of(degrees).a, cos(radians), 0.51e-12);
        assert_near(direction_of(degrees).b, sin(radians), 0.51e-12);
        vec2 v = {random_between(-1, 1), random_between(-1, 1) * (round % 3 ? 1 : 1e-4)};
        double expected = atan2(v.b, v.a) * (180 / M_PI);
        assert_near(degrees_of(v), expected < 0 ? expected + 360 : expected, 1.2e-13);
    }
}

RUN_TESTS(CASE(right_angles_are_exact), CASE(the_series_agree_with_the_c_library))
