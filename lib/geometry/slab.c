/* Extruding a polygon into a slab, and solving for the mapping of a triangle. */
#include "geometry/slab.h"

size_t slab_points(polygon front, vec3 up, double depth, vec3 points[MOST_SLAB_FACES][3])
{
    const double steepest = 0.25; /* least cosine of normal and `up`, which also thins the slab */
    const double least_area = 1e-3;
    const vec3 *corners = front.points;
    plane p;
    if (!plane_through(corners, &p) || vec3_length(outward_normal(corners)) < 2 * least_area)
        return 0;
    up = vec3_dot(p.normal, up) < steepest ? p.normal : up;
    vec3 back = vec3_tidy(vec3_scale(up, -depth), depth / 1000);
    for (size_t i = 0; i < front.count; i++) {
        points[2 + i][0] = corners[(i + 1) % front.count];
        points[2 + i][1] = corners[i];
        points[2 + i][2] = vec3_tidy(vec3_add(corners[i], back), 1e-9);
    }
    for (size_t i = 0; i < 3; i++) {
        points[0][i] = corners[i];
        points[1][2 - i] = points[2 + i][2];
    }
    return front.count + 2;
}

mapconv_mapping mapping_through(const vec3 triangle[3], const mapconv_texel texels[3])
{
    vec3 a = vec3_sub(triangle[1], triangle[0]);
    vec3 b = vec3_sub(triangle[2], triangle[0]);
    vec3 normal = vec3_cross(a, b);
    double square = greater(vec3_dot(normal, normal), 1 / NUMBER_LARGEST);
    mapconv_mapping m;
    for (int i = 0; i < 2; i++) {
        double at[3];
        for (int k = 0; k < 3; k++)
            at[k] = i ? texels[k].t : texels[k].s;
        m.axis[i] = vec3_divide(vec3_sub(vec3_scale(vec3_cross(b, normal), at[1] - at[0]),
                                         vec3_scale(vec3_cross(a, normal), at[2] - at[0])),
                                square);
        m.offset[i] = at[0] - vec3_dot(m.axis[i], triangle[0]);
    }
    return m;
}
