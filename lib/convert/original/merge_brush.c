/* An editor sorts a brush's faces and respells their numbers, so the faces are paired first: as a
 * rigid body if the brush was only moved or turned, and otherwise by their planes. A face then
 * changes only where it truly differs. */
#include "convert/original/merge_brush.h"

#include "convert/marks.h"
#include "match/darkradiant.h"
#include "match/shapes.h"
#include "model/copy.h"
#include "model/places.h"

static const mapconv_face *face_at(const brush_merger *m, int list, size_t item)
{
    return &m->brushes[list]->faces[item];
}

static plane plane_of(const mapconv_face *face)
{
    plane p = {{0}};
    plane_through(face->points, &p);
    return p;
}

static bool by_direction(void *context, int list, size_t item, label *result)
{
    result->rank = rank_of(plane_of(face_at(context, list, item)).normal);
    return true;
}

static bool are_parallel(const mapconv_face *a, const mapconv_face *b)
{
    const double noise = 1e-4;
    return vec3_max_abs(vec3_sub(plane_of(a).normal, plane_of(b).normal)) < noise;
}

static bool are_coplanar(const mapconv_face *a, const mapconv_face *b)
{
    plane p = plane_of(a);
    for (int i = 0; i < 3; i++)
        if (fabs(plane_height(&p, b->points[i])) > UNIT_TOLERANCE)
            return false;
    return are_parallel(a, b);
}

static bool same_direction(void *context, size_t first, size_t second)
{
    return are_parallel(face_at(context, FIRST, first), face_at(context, SECOND, second));
}

static bool same_plane(void *context, size_t first, size_t second)
{
    return are_coplanar(face_at(context, FIRST, first), face_at(context, SECOND, second));
}

static bool same_face_text(void *context, size_t first, size_t second)
{
    const mapconv_face *a = face_at(context, FIRST, first);
    const mapconv_face *b = face_at(context, SECOND, second);
    return same_points(a->points, b->points) &&
           text_equal(a->surface->texture, b->surface->texture);
}

static vec3 centre_of_points(const mapconv_brush *brush)
{
    vec3 sum = {0};
    for (size_t i = 0; i < brush->face_count; i++)
        sum = vec3_add(sum, middle_of(brush->faces[i].points, 3));
    return vec3_divide(sum, (double)brush->face_count);
}

/* An editor turns a face by turning its three points, which keeps their distances from the middle
 * and from one another. */
static bool by_reach(void *context, int list, size_t item, label *result)
{
    const brush_merger *m = context;
    const mapconv_face *face = face_at(m, list, item);
    double reach[3];
    for (int i = 0; i < 3; i++)
        reach[i] = vec3_length(vec3_sub(face->points[i], m->centres[list])) +
                   vec3_length(vec3_sub(face->points[(i + 1) % 3], face->points[(i + 2) % 3]));
    result->rank = m->may_be_mirrored ? reach[0] + reach[1] + reach[2]
                                      : rank_of((vec3){reach[0], reach[1], reach[2]});
    return true;
}

static bool same_reach(void *context, size_t first, size_t second)
{
    label a = {0};
    label b = {0};
    by_reach(context, FIRST, first, &a);
    by_reach(context, SECOND, second, &b);
    return fabs(a.rank - b.rank) < UNIT_TOLERANCE &&
           text_like(face_at(context, FIRST, first)->surface->texture,
                     face_at(context, SECOND, second)->surface->texture);
}

static bool same_reach_and_direction(void *context, size_t first, size_t second)
{
    return same_reach(context, first, second) && same_direction(context, first, second);
}

/* Whether every face has a partner that has been moved or turned with it. */
static bool pair_rigidly(brush_merger *m, bool may_be_mirrored)
{
    m->may_be_mirrored = may_be_mirrored;
    size_t count = m->brushes[FIRST]->face_count;
    if (count != m->brushes[SECOND]->face_count)
        return false;
    for (int list = FIRST; list <= SECOND; list++)
        m->centres[list] = centre_of_points(m->brushes[list]);
    pairing_start(&m->faces, count, count);
    pairing_round(&m->faces, (round_rules){by_reach, same_reach_and_direction}, m);
    pairing_round(&m->faces, (round_rules){by_reach, same_reach}, m);
    for (size_t i = 0; i < count; i++)
        if (partner_of(&m->faces, FIRST, i) == UNPAIRED)
            return false;
    return true;
}

/* Editors hold a projection's numbers in floats, and may write no more than six digits of them. */
static bool same_number(double a, double b)
{
    const double digits = 6e-6;
    return fabs(a - b) <= digits * greater(fabs(a), 0.1);
}

static bool same_projection(const mapconv_projection *a, const mapconv_projection *b)
{
    bool same = a->form == b->form && same_number(a->rotation, b->rotation);
    for (int i = 0; same && i < 2; i++) {
        same = same_number(a->offset[i], b->offset[i]) &&
               same_number(effective_scale(a->scale[i]), effective_scale(b->scale[i]));
        for (int axis = AXIS_X; same && a->axes && axis <= AXIS_Z; axis++)
            same = same_number(vec3_get(a->axes[i], axis), vec3_get(b->axes[i], axis));
    }
    return same;
}

/* A matrix counts along its face's plane, so its numbers follow the rounding of that plane. */
static bool lays_texture_alike(const mapconv_face *face, const mapconv_face *saved)
{
    const double noise = TEXEL_TOLERANCE / 1024; /* in repeats of a large texture */
    const mapconv_mapping mappings[] = {mapconv_face_mapping(face), mapconv_face_mapping(saved)};
    bool alike = face->projection.form == MAPCONV_PRIMITIVES;
    for (int i = 0; alike && i < 3; i++) {
        mapconv_texel a = mapconv_texel_at(&mappings[FIRST], face->points[i]);
        mapconv_texel b = mapconv_texel_at(&mappings[SECOND], face->points[i]);
        alike = fabs(a.s - b.s) < noise && fabs(a.t - b.t) < noise;
    }
    return alike;
}

/* An edit to the offsets leaves the other numbers as they were written. */
static bool merge_projection(mapconv_map *map, mapconv_face *face, const mapconv_projection *saved)
{
    mapconv_projection slid = face->projection;
    memcpy(slid.offset, saved->offset, sizeof slid.offset);
    owned_projection d = {same_projection(&slid, saved) ? slid : *saved};
    if (d.projection.axes)
        memcpy(d.axes, d.projection.axes, sizeof d.axes);
    return face_set_projection(map, face, &d);
}

/* Some editors write a plane by other points than they read. A face that has only been moved keeps
 * its own, since notes know a shape by those. */
static void move_face(const brush_merger *m, mapconv_face *face, const mapconv_face *saved)
{
    mapconv_face shifted = *face;
    bool is_respelt = false;
    for (int i = 0; m->shift && i < 3; i++) {
        shifted.points[i] = vec3_add(face->points[i], *m->shift);
        is_respelt |= !points_meet(shifted.points[i], saved->points[i]);
    }
    bool keeps_own =
        is_respelt && !form_is_quark(saved->projection.form) && are_coplanar(&shifted, saved);
    face_set_points(face, keeps_own ? shifted.points : saved->points);
}

static bool merge_face(brush_merger *m, size_t first, size_t second, bool same_shape, bool *edited)
{
    mapconv_face face = *face_at(m, FIRST, first);
    const mapconv_face *saved = face_at(m, SECOND, second);
    mapconv_surface surface = *saved->surface;
    if (text_like(surface.texture, face.surface->texture))
        surface.texture = face.surface->texture; /* some editors change a name's letter case */
    const mapconv_surface *kept = map_surface(m->map, &surface);
    bool moved =
        !same_points(face.points, saved->points) && !(same_shape && same_plane(m, first, second));
    mapconv_projection meant =
        m->is_stretched ? unstretched(&face, &saved->projection, m->shift ? *m->shift : (vec3){0})
                        : saved->projection;
    bool realigned =
        !same_projection(&face.projection, &meant) && (moved || !lays_texture_alike(&face, saved));
    *edited |= moved || realigned || kept != face.surface;
    if (!kept || (realigned && !merge_projection(m->map, &face, &meant)))
        return false;
    if (moved)
        move_face(m, &face, saved);
    face.source.changed |= text_equal(kept->texture, face.surface->texture) ? 0 : RETEXTURED;
    face_set_surface(&face, kept);
    face.source.line = saved->source.line;
    face.source.column = saved->source.column;
    return array_push(&m->result, face);
}

static bool add_face(brush_merger *m, const mapconv_face *saved)
{
    mapconv_face face = *saved;
    mapconv_brush of_one = {&face, 1};
    return map_own_brush(m->map, &of_one) && array_push(&m->result, of_one.faces[0]);
}

static bool pair_faces(brush_merger *m)
{
    static const round_rules rounds[] = {
        {by_direction, same_face_text}, {by_direction, same_plane}, {by_direction, same_direction}};
    size_t counts[] = {m->brushes[FIRST]->face_count, m->brushes[SECOND]->face_count};
    if (!pairing_reserve(&m->faces, counts[FIRST] + counts[SECOND]))
        return false;
    /* Points that an editor has chosen anew may make a symmetric brush seem turned. */
    bool has_new_points = m->is_stretched || m->map->format->form == MAPCONV_PRIMITIVES;
    if (!(m->shift && has_new_points) && (pair_rigidly(m, false) || pair_rigidly(m, true)))
        return true;
    pairing_start(&m->faces, counts[FIRST], counts[SECOND]);
    for (size_t i = 0; i < COUNT_OF(rounds); i++)
        pairing_round(&m->faces, rounds[i], m);
    return true;
}

/* An editor's rounding can move the edge between two planes that are nearly parallel a long way, so
 * a brush may seem reshaped although no plane has moved. */
static bool has_same_planes(brush_merger *m)
{
    for (size_t i = 0; i < m->brushes[FIRST]->face_count; i++) {
        size_t partner = partner_of(&m->faces, FIRST, i);
        if (partner == UNPAIRED || !same_plane(m, i, partner))
            return false;
    }
    return m->brushes[FIRST]->face_count == m->brushes[SECOND]->face_count;
}

/* An editor drops the planes that touch nothing, which are kept as long as the shape is. */
static bool merge_faces(brush_merger *m, bool *edited)
{
    bool ok = pair_faces(m);
    bool same_shape = m->shift ? vec3_equal(*m->shift, (vec3){0}) : ok && has_same_planes(m);
    m->result.count = 0;
    for (size_t i = 0; ok && i < m->brushes[FIRST]->face_count; i++) {
        size_t partner = partner_of(&m->faces, FIRST, i);
        *edited |= partner == UNPAIRED && !same_shape;
        if (partner != UNPAIRED)
            ok = merge_face(m, i, partner, same_shape, edited);
        else if (same_shape)
            ok = array_push(&m->result, *face_at(m, FIRST, i));
    }
    for (size_t i = 0; ok && i < m->brushes[SECOND]->face_count; i++) {
        bool is_new = partner_of(&m->faces, SECOND, i) == UNPAIRED;
        *edited |= is_new;
        ok = !is_new || add_face(m, face_at(m, SECOND, i));
    }
    return ok;
}

/* A block or a patch has no faces that could be sorted. */
static bool take_whole(mapconv_map *map, mapconv_brush *brush, const mapconv_brush *saved)
{
    mapconv_brush was = *brush;
    *brush = *saved;
    bool ok = map_own_brush(map, brush);
    brush->notes = was.notes;
    brush->open = was.open;
    brush->close = was.close;
    return ok;
}

bool merge_brush(brush_merger *m, mapconv_brush *brush, const mapconv_brush *saved,
                 const vec3 *shift, bool *edited)
{
    if (saved->patch || brush->patch || (saved->mesh && saved->mesh->given)) {
        *edited = true;
        return take_whole(m->map, brush, saved);
    }
    m->brushes[FIRST] = brush;
    m->brushes[SECOND] = saved;
    m->shift = shift;
    brush->mesh = NULL;
    brush->open.changed |= FACES_IN_ORDER;
    return merge_faces(m, edited) && map_keep(m->map, &m->result, brush->faces, brush->face_count);
}

void brush_merger_free(brush_merger *m)
{
    pairing_free(&m->faces);
    free(m->result.items);
}
