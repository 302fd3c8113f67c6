#include "geometry/slab.h"

bool slab_points(const vec3 triangle[3], vec3 up, double depth, vec3 points[SLAB_FACES][3])
{
    const double steepest = 0.25; /* the cosine between the two; the slab is that much thinner */
    const double least_area = 1e-3;
    plane front;
    if (!plane_through(triangle, &front) || vec3_length(outward_normal(triangle)) < 2 * least_area)
        return false;
    up = vec3_dot(front.normal, up) < steepest ? front.normal : up;
    vec3 back = vec3_tidy(vec3_scale(up, -depth), depth / 1000);
    for (int i = 0; i < 3; i++) {
        points[0][i] = triangle[i];
        points[1][2 - i] = vec3_tidy(vec3_add(triangle[i], back), 1e-9);
    }
    for (int i = 0; i < 3; i++) {
        points[2 + i][0] = triangle[(i + 1) % 3];
        points[2 + i][1] = triangle[i];
        points[2 + i][2] = points[1][2 - i];
    }
    return true;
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
