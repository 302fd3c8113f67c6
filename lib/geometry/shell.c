/* Building a shell, and mending it where possible.
 *
 * Faces that are bent or concave are cut into triangles. The shell is closed if another edge runs
 * back along every edge. If it is not, repeated faces are dropped, and then faces are turned away
 * from the centre. The sign of the volume tells whether a closed shell is inside out. */
#include "geometry/shell.h"

#include "base/hash.h"

struct shell_edge {
    vec3 ends[2];  /* sorted by vec3_compare */
    int direction; /* 1 or -1 for one use of the edge; later the sum over all its uses */
};

/* WED's floats drift by several of their last bits as a block is moved and turned. Whole numbers
 * carry no such noise. */
static double tolerance_of(const mapconv_mesh *mesh)
{
    double reach = 0;
    bool whole = true;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        reach = greater(reach, vec3_max_abs(mesh->vertices[i]));
        whole = whole && vec3_is_whole(mesh->vertices[i]);
    }
    return whole ? 1e-4 : lesser(0.001 + reach * 4e-7, 0.008);
}

static bool add_part(shell *s, polygon p, size_t face)
{
    shell_part part = {.first = s->corners.count, .count = p.count, .face = face};
    if (!array_resize(&s->corners, part.first + p.count))
        return false;
    memcpy(s->corners.items + part.first, p.points, p.count * sizeof *p.points);
    polygon_plane_points(p, part.points);
    plane_through(part.points, &part.plane);
    return array_push(&s->parts, part);
}

static bool add_face(shell *s, size_t face)
{
    polygon p = polygon_of(&s->face);
    vec3 triangle[3];
    plane flat;
    polygon_plane_points(p, triangle);
    plane_through(triangle, &flat);
    extent off = polygon_extent(p, &flat);
    bool bent = greater(-off.low, off.high) > s->tolerance;
    if (!bent && polygon_is_convex(p, flat.normal, s->tolerance))
        return add_part(s, p, face);
    s->bent |= bent;
    for (size_t i = 2; i < p.count; i++) {
        if (bent)
            memcpy(triangle, (vec3[]){p.points[0], p.points[i - 1], p.points[i]}, sizeof triangle);
        else
            polygon_take_ear(&s->face, flat.normal, triangle);
        if (!add_part(s, (polygon){triangle, 3}, face))
            return false;
    }
    return true;
}

static int compare_edges(const void *left, const void *right)
{
    const struct shell_edge *a = left;
    const struct shell_edge *b = right;
    int order = vec3_compare(a->ends[0], b->ends[0]);
    return order ? order : vec3_compare(a->ends[1], b->ends[1]);
}

/* Leaves the edges that no edge of a neighbour runs back along. Positions are compared, not vertex
 * numbers, since exporters repeat vertices. */
static void find_loose_edges(shell *s)
{
    struct shell_edge *edges = s->edges.items;
    size_t count = 0;
    for (size_t i = 0; i < s->parts.count; i++) {
        polygon p = shell_part_polygon(s, &s->parts.items[i]);
        for (size_t k = 0; k < p.count; k++) {
            vec3 a = p.points[k];
            vec3 b = p.points[(k + 1) % p.count];
            int order = vec3_compare(a, b);
            edges[count++] = (struct shell_edge){{order < 0 ? a : b, order < 0 ? b : a}, order};
        }
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    s->edges.count = 0;
    for (size_t i = 0; i < count;) {
        struct shell_edge sum = edges[i++];
        while (i < count && compare_edges(&sum, &edges[i]) == 0)
            sum.direction += edges[i++].direction;
        if (sum.direction)
            edges[s->edges.count++] = sum;
    }
}

/* Whether another loose edge runs back along this one, as where a vertex lies on a neighbour's
 * edge. */
static bool is_covered(const shell *s, const struct shell_edge *edge)
{
    const double part = 0.382; /* where no subdivision is likely to have put a vertex */
    vec3 along = vec3_sub(edge->ends[1], edge->ends[0]);
    vec3 probe = vec3_add(edge->ends[0], vec3_scale(along, part));
    for (const struct shell_edge *e = s->edges.items; e < END_OF(s->edges.items, s->edges.count);
         e++) {
        vec3 other = vec3_sub(e->ends[1], e->ends[0]);
        vec3 offset = vec3_sub(probe, e->ends[0]);
        double at = vec3_dot(offset, other) / vec3_dot(other, other);
        if (at >= 0 && at <= 1 && vec3_dot(along, other) * edge->direction * e->direction < 0 &&
            vec3_length(vec3_sub(offset, vec3_scale(other, at))) <= s->tolerance)
            return true;
    }
    return vec3_length(along) <= s->tolerance;
}

static bool is_closed(shell *s)
{
    find_loose_edges(s);
    for (size_t i = 0; i < s->edges.count; i++)
        if (!is_covered(s, &s->edges.items[i]))
            return false;
    return true;
}

static void turn_part(shell *s, shell_part *part)
{
    vec3 *corners = s->corners.items + part->first;
    for (size_t i = 1, k = part->count - 1; i < k; i++, k--) {
        vec3 kept = corners[i];
        corners[i] = corners[k];
        corners[k] = kept;
    }
    polygon_plane_points(shell_part_polygon(s, part), part->points);
    plane_through(part->points, &part->plane);
}

static void turn_from_centre(shell *s)
{
    vec3 sum = {0};
    for (size_t i = 0; i < s->corners.count; i++)
        sum = vec3_add(sum, s->corners.items[i]);
    vec3 centre = vec3_divide(sum, (double)s->corners.count);
    for (size_t i = 0; i < s->parts.count; i++)
        if (plane_height(&s->parts.items[i].plane, centre) > 0)
            turn_part(s, &s->parts.items[i]);
}

static bool add_faces(shell *s, const mapconv_mesh *mesh, size_t face_count)
{
    s->parts.count = s->corners.count = 0;
    for (size_t face = 0; face < face_count; face++)
        if (!polygon_gather(&s->face, mesh, face) || (s->face.count >= 3 && !add_face(s, face)))
            return false;
    return array_reserve(&s->edges, s->corners.count);
}

/* Parts with no area are no longer needed once the edges are matched. */
static void drop_empty_parts(shell *s)
{
    size_t kept = 0;
    for (size_t i = 0; i < s->parts.count; i++)
        if (plane_exists(&s->parts.items[i].plane))
            s->parts.items[kept++] = s->parts.items[i];
    s->parts.count = kept;
}

static bool drop_repeated_parts(shell *s)
{
    table seen = {0};
    size_t kept = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < s->parts.count; i++) {
        shell_part part = s->parts.items[i];
        table_entry *entry =
            table_add(&seen, (slice){(const char *)part.points, sizeof part.points});
        ok = entry != NULL;
        if (ok && (!entry->value++ || !plane_exists(&part.plane)))
            s->parts.items[kept++] = part;
    }
    s->parts.count = kept;
    table_free(&seen);
    return ok;
}

/* Tries to close a shell in which a face is given twice, or some are backwards. If that fails, the
 * faces are left as written. */
static bool try_to_close(shell *s, const mapconv_mesh *mesh, size_t face_count)
{
    if (!drop_repeated_parts(s))
        return false;
    s->closed = is_closed(s);
    if (s->closed)
        return true;
    turn_from_centre(s);
    s->closed = s->turned = is_closed(s);
    return s->closed || add_faces(s, mesh, face_count);
}

bool shell_build(shell *s, const mapconv_mesh *mesh, size_t face_count, bool may_be_room)
{
    s->tolerance = tolerance_of(mesh);
    s->bent = s->turned = false;
    if (!add_faces(s, mesh, face_count))
        return false;
    s->closed = is_closed(s);
    if (!s->closed && !try_to_close(s, mesh, face_count))
        return false;
    drop_empty_parts(s);
    double volume = shell_volume(s);
    if (fabs(volume) <= s->tolerance * shell_area(s) / 100 || (volume < 0 && may_be_room))
        s->closed = false;
    for (size_t i = 0; s->closed && volume < 0 && i < s->parts.count; i++) {
        turn_part(s, &s->parts.items[i]);
        s->turned = true;
    }
    return true;
}

double shell_volume(const shell *s)
{
    double sum = 0;
    for (size_t i = 0; i < s->parts.count; i++) {
        polygon p = shell_part_polygon(s, &s->parts.items[i]);
        sum += vec3_dot(polygon_area(p), vec3_sub(p.points[0], s->corners.items[0]));
    }
    return sum / 3;
}

double shell_area(const shell *s)
{
    double sum = 0;
    for (size_t i = 0; i < s->parts.count; i++)
        sum += vec3_length(polygon_area(shell_part_polygon(s, &s->parts.items[i])));
    return sum;
}

bool shell_is_convex(const shell *s)
{
    for (size_t i = 0; i < s->parts.count; i++)
        if (polygon_extent(polygon_of(&s->corners), &s->parts.items[i].plane).high > s->tolerance)
            return false;
    return true;
}

bool lies_in_plane(polygon p, vec3 normal, const plane *in, double tolerance)
{
    const double roughly_parallel = 0.99; /* a cosine; keeps a narrow bevel out of the plane */
    if (vec3_dot(normal, in->normal) < roughly_parallel)
        return false;
    extent off = polygon_extent(p, in);
    return off.low >= -tolerance && off.high <= tolerance;
}

bool shell_is_one_brush(const shell *s, size_t face_count)
{
    const shell_part *parts = s->parts.items;
    if (!s->closed || s->parts.count != face_count || face_count > MAPCONV_MAX_BRUSH_FACES ||
        !shell_is_convex(s))
        return false;
    for (size_t i = 0; i < face_count; i++) {
        polygon p = shell_part_polygon(s, &parts[i]);
        if (parts[i].face != i)
            return false;
        for (size_t k = 0; k < face_count; k++)
            if (k != i && lies_in_plane(p, parts[i].plane.normal, &parts[k].plane, s->tolerance))
                return false;
    }
    return true;
}

void shell_free(shell *s)
{
    free(s->parts.items);
    free(s->corners.items);
    free(s->face.items);
    free(s->edges.items);
    *s = (shell){0};
}
