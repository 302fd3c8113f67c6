/* Each hash takes in only what would make its note untrue. Points are rounded, and measured from
 * the lowest corner, so that a brush keeps its notes when an editor moves it or saves it. */
#include "convert/notes/checks.h"

#include "formats/syntax.h"
#include "games/side_lists.h"
#include "model/groups.h"
#include "model/trivia.h"

uint64_t hash_point(uint64_t hash, vec3 p)
{
    return hash_number(hash_number(hash_number(hash, p.x), p.y), p.z);
}

uint64_t hash_pair(const mapconv_pair *pair)
{
    return hash_text(hash_text(0, pair->key), pair->value);
}

uint64_t hash_pairs(const mapconv_entity *entity)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < entity->pair_count; i++)
        hash = hash_text(hash_text(hash, entity->pairs[i].key), entity->pairs[i].value);
    return hash;
}

uint64_t hash_game_keys(const mapconv_entity *entity)
{
    uint64_t hash = 0;
    for (const mapconv_pair *pair = entity->pairs; pair < END_OF(entity->pairs, entity->pair_count);
         pair++)
        hash = is_editor_key(pair->key) ? hash : hash_text(hash_text(hash, pair->key), pair->value);
    return hash;
}

uint64_t hash_identity(const mapconv_entity *entity)
{
    return hash_text(hash_text(0, entity_class(entity)), container_id(entity));
}

uint64_t hash_comments(const mapconv_source *source)
{
    slice trivia[] = {source_lead(source), source_trail(source)};
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(trivia); i++)
        for (slice comment; (comment = trivia_take_comment(&trivia[i])).length;)
            hash = comment_is_note(comment) ? hash : hash_text(hash, text_trimmed(comment));
    return hash;
}

/* Rounds the point first, so that the rounding errors of a move do not count as an edit. */
static uint64_t hash_rough_point(uint64_t hash, vec3 p)
{
    const double steps = 128;
    p = vec3_scale(p, steps);
    return hash_point(hash, (vec3){floor(p.x + 0.5), floor(p.y + 0.5), floor(p.z + 0.5)});
}

static uint64_t hash_direction(const mapconv_brush *brush, size_t face,
                               const mapconv_format *format)
{
    vec3 normal = outward_normal(brush->faces[face].points);
    if (format_holds(format, HOLDS_POLYGONS)) {
        mapconv_polygon p = mapconv_face_polygon(brush, face);
        const vec3 *v = brush->mesh->vertices;
        normal = (vec3){0};
        for (size_t i = 2; i < p.count; i++)
            normal = vec3_add(normal, outward_normal((vec3[]){v[p.corners[0]], v[p.corners[i - 1]],
                                                              v[p.corners[i]]}));
    }
    double reach = vec3_max_abs(normal);
    return hash_rough_point(0, reach > 0 ? vec3_divide(normal, reach) : normal);
}

uint64_t face_check(const mapconv_brush *brush, size_t face, const mapconv_format *format)
{
    const mapconv_surface *surface = brush->faces[face].surface;
    uint64_t flags = hash_text(0, surface->material);
    /* A face is not edited by getting an overlay. */
    for (size_t i = 0, count = surface->number_count - (side_id_of(surface) != 0); i < count; i++)
        flags = hash_number(flags, surface->numbers[i]);
    /* One more round, since a number's sign reaches only two bits of a hash. */
    return (hash_text(0, surface->texture) & FACE_NAME_BITS) |
           (hash_word(flags, 0) & FACE_FLAG_BITS) |
           (hash_word(hash_direction(brush, face, format), 0) & FACE_DIRECTION_BITS);
}

uint64_t hash_alignment(const mapconv_brush *brush, size_t face, const mapconv_format *format)
{
    const mapconv_projection *p = &brush->faces[face].projection;
    uint64_t hash = hash_point(hash_direction(brush, face, format),
                               (vec3){p->rotation, p->scale[0], p->scale[1]});
    return p->axes ? hash_point(hash_point(hash, p->axes[0]), p->axes[1]) : hash;
}

brush_points points_in_file(const mapconv_brush *brush, const mapconv_format *format)
{
    return (brush_points){brush->faces, format_holds(format, HOLDS_POLYGONS) ? brush->mesh : NULL};
}

size_t points_before_face(brush_points points, size_t face)
{
    return points.mesh ? points.mesh->starts[face] : 3 * face;
}

vec3 point_at(brush_points points, size_t index)
{
    return points.mesh ? points.mesh->vertices[points.mesh->corners[index]]
                       : points.faces[index / 3].points[index % 3];
}

static vec3 lowest(vec3 a, vec3 b)
{
    return (vec3){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

located_shape locate_brush(const mapconv_brush *brush, const mapconv_format *format)
{
    brush_points points = points_in_file(brush, format);
    size_t count = points_before_face(points, brush->face_count);
    located_shape s = {0};
    for (size_t i = 0; i < count; i++)
        s.corner = i ? lowest(s.corner, point_at(points, i)) : point_at(points, i);
    for (size_t i = 0; i < count; i++)
        s.shape = hash_rough_point(s.shape, vec3_sub(point_at(points, i), s.corner));
    return s;
}

uint64_t hash_unordered_shape(const mapconv_brush *brush, const mapconv_format *format)
{
    brush_points points = points_in_file(brush, format);
    vec3 corner = locate_brush(brush, format).corner;
    uint64_t sum = 0;
    for (size_t i = 0; i < points_before_face(points, brush->face_count); i++)
        sum += hash_word(hash_rough_point(0, vec3_sub(point_at(points, i), corner)), 0);
    return sum;
}

void brush_set_add(brush_set *set, located_shape brush)
{
    set->shapes += brush.shape;
    set->sum = vec3_add(set->sum, brush.corner);
    set->corner = set->count++ ? lowest(set->corner, brush.corner) : brush.corner;
}

located_shape locate_brush_set(const brush_set *set)
{
    vec3 spread = vec3_sub(set->sum, vec3_scale(set->corner, (double)set->count));
    return (located_shape){hash_rough_point(set->shapes, spread), set->corner};
}

bool has_only_moved(located_shape now, uint32_t check, vec3 corner, vec3 *shift)
{
    const double noise = 1e-6;
    bool holds = check == (uint32_t)now.shape;
    *shift = holds ? vec3_tidy(vec3_sub(now.corner, corner), noise) : (vec3){0};
    return holds;
}
