/* Where faces share an id, an overlay means those that lie under it: the nearest one, and the
 * others that continue that one. Any other entity means the first face with the id, or all the
 * triangles of a displacement. */
#include "games/side_lists.h"

#include "geometry/mesher.h"

enum {
    MOST_OVERLAY_FACES = 63,
    OVERLAY_CORNERS = 4,
};

/* vbsp reads the lists of these classes, and only Hammer reads "sides2". Other classes have keys of
 * the same name that are plain numbers. */
bool is_side_list(const mapconv_entity *entity, slice key)
{
    return (text_like(key, text_of("sides")) || text_like(key, text_of("sides2"))) &&
           text_is_among(entity_class(entity), "info_overlay info_overlay_transition env_cubemap "
                                               "info_no_dynamic_shadow test_sidelist");
}

bool is_overlay_length(const mapconv_entity *entity, slice key)
{
    return text_is_among(key, "BasisOrigin uv0 uv1 uv2 uv3") && entity_is(entity, "info_overlay");
}

static uint32_t as_id(double number)
{
    return number >= 1 && number <= INT32_MAX ? (uint32_t)number : 0;
}

uint32_t take_side_id(slice *list)
{
    for (slice word; (word = text_take_word(list)).length;) {
        double number;
        if (number_parse(word, &number) && as_id(number))
            return as_id(number);
    }
    return 0;
}

bool add_listed_ids(table *ids, const mapconv_entity *entity)
{
    for (size_t i = 0; i < entity->pair_count; i++) {
        slice list = entity->pairs[i].value;
        if (!is_side_list(entity, entity->pairs[i].key))
            continue;
        for (uint32_t id; (id = take_side_id(&list));) {
            if (!table_set(ids, BYTES_OF(id), 1))
                return false;
        }
    }
    return true;
}

uint32_t side_id_of(const mapconv_surface *surface)
{
    bool has_id = surface->game == MAPCONV_SOURCE && surface->number_count % 2;
    return has_id ? as_id(surface->numbers[surface->number_count - 1]) : 0;
}

mapconv_surface with_side_id(mapconv_surface surface, uint32_t id)
{
    if (side_id_of(&surface))
        surface.numbers[--surface.number_count] = 0;
    if (id && surface.number_count < MAPCONV_MAX_SURFACE_NUMBERS)
        surface.numbers[surface.number_count++] = id;
    return surface;
}

/* ---- The index ------------------------------------------------------------------------------- */

static bool add_outline(side_index *index, listed_face *f, const mapconv_mesh *mesh)
{
    mapconv_polygon p = mesh_polygon(mesh, (size_t)(f->face - f->brush->faces));
    f->first_corner = index->corners.count;
    for (; f->corner_count < p.count; f->corner_count++)
        if (!array_push(&index->corners, mesh->vertices[p.corners[f->corner_count]]))
            return false;
    return true;
}

static bool add_faces_of(side_index *index, const mapconv_brush *brush, mesher *m)
{
    size_t first = index->faces.count;
    for (size_t i = 0; i < brush->face_count; i++) {
        uint32_t id = side_id_of(brush->faces[i].surface);
        if (id && !array_push(&index->faces, ((listed_face){brush, &brush->faces[i], id})))
            return false;
    }
    if (index->faces.count == first)
        return true;
    meshing result = make_polygons(m, brush->faces, brush->face_count);
    for (size_t i = first; has_volume(result) && i < index->faces.count; i++)
        if (!add_outline(index, &index->faces.items[i], &m->mesh))
            return false;
    return result != MESH_NO_MEMORY;
}

static bool link_faces(side_index *index)
{
    for (size_t i = index->faces.count; i--;) {
        listed_face *f = &index->faces.items[i];
        table_entry *first = table_add(&index->firsts, BYTES_OF(f->id));
        if (!first)
            return false;
        f->next = first->value;
        first->value = i + 1;
        if (f->next)
            index->faces.items[f->next - 1].is_repeat = true;
    }
    return true;
}

bool side_index_build(side_index *index, const mapconv_map *map)
{
    mesher m = {0};
    bool ok = true;
    for (size_t e = 0; ok && e < map->entity_count; e++)
        for (size_t i = 0; ok && i < map->entities[e].brush_count; i++)
            ok = add_faces_of(index, &map->entities[e].brushes[i], &m);
    mesher_free(&m);
    return ok && link_faces(index);
}

void side_index_free(side_index *index)
{
    free(index->faces.items);
    free(index->corners.items);
    free(index->found.items);
    table_free(&index->firsts);
}

/* ---- Which faces a list stands for ----------------------------------------------------------- */

/* The search for one entity's faces. An overlay has axes of its own: U, V and its normal. */
typedef struct face_search {
    side_index *index;
    bool is_overlay;
    vec3 origin, axes[3];
    box area; /* around the overlay's corners, along its axes */
} face_search;

static face_search search_for(side_index *index, const mapconv_entity *entity)
{
    static const char *const corner_keys[OVERLAY_CORNERS] = {"uv0", "uv1", "uv2", "uv3"};
    face_search s = {index, .origin = entity_vector(entity, "BasisOrigin"),
                     .axes = {entity_vector(entity, "BasisU"), entity_vector(entity, "BasisV")}};
    vec3 corners[OVERLAY_CORNERS];
    for (size_t i = 0; i < OVERLAY_CORNERS; i++)
        corners[i] = entity_vector(entity, corner_keys[i]);
    s.area = box_around(EMPTY_BOX, corners, OVERLAY_CORNERS);
    s.axes[2] = vec3_cross(s.axes[0], s.axes[1]);
    s.is_overlay = vec3_max_abs(s.axes[2]) > 0;
    return s;
}

/* How far a face is from the overlay along the overlay's normal; infinity if the face is not under
 * the overlay at all. */
static double depth_under(const face_search *s, const listed_face *f)
{
    polygon p = outline_of(s->index, f);
    box b = EMPTY_BOX;
    for (size_t i = 0; i < p.count; i++) {
        vec3 v = vec3_sub(p.points[i], s->origin);
        v = (vec3){vec3_dot(v, s->axes[0]), vec3_dot(v, s->axes[1]), vec3_dot(v, s->axes[2])};
        b = box_around(b, &v, 1);
    }
    bool is_under = b.low.x < s->area.high.x && b.high.x > s->area.low.x &&
                    b.low.y < s->area.high.y && b.high.y > s->area.low.y;
    return is_under ? greater(0, greater(b.low.z, -b.high.z)) : HUGE_VAL;
}

static const listed_face *next_of(const side_index *index, const listed_face *f)
{
    return f->next ? &index->faces.items[f->next - 1] : NULL;
}

static const listed_face *main_face(const face_search *s, const listed_face *first)
{
    const listed_face *best = first;
    double least = HUGE_VAL;
    for (const listed_face *f = first; s->is_overlay && f; f = next_of(s->index, f)) {
        double depth = depth_under(s, f);
        best = depth < least ? f : best;
        least = lesser(depth, least);
    }
    return best;
}

static bool is_piece_of(const face_search *s, const listed_face *f, const listed_face *main)
{
    const double same_plane = 0.1;
    bool are_triangles = f->corner_count == 3 && main->corner_count == 3;
    if (!s->is_overlay)
        return are_triangles;
    plane p = {{0}};
    plane_through(main->face->points, &p);
    extent e = polygon_extent(outline_of(s->index, f), &p);
    return !isinf(depth_under(s, f)) && (are_triangles || greater(-e.low, e.high) < same_plane);
}

static listed_face *first_with(const side_index *index, uint32_t id)
{
    size_t number = table_get(&index->firsts, BYTES_OF(id));
    return number ? &index->faces.items[number - 1] : NULL;
}

static bool add_pieces_of(const face_search *s, const listed_face *main)
{
    for (const listed_face *f = first_with(s->index, main->id); f; f = next_of(s->index, f))
        if (f != main && is_piece_of(s, f, main) && !array_push(&s->index->found, f))
            return false;
    return true;
}

bool find_listed_faces(side_index *index, const mapconv_entity *entity, slice list)
{
    const face_search s = search_for(index, entity);
    index->found.count = 0;
    index->searches++;
    for (uint32_t id; (id = take_side_id(&list));) {
        listed_face *first = first_with(index, id);
        if (!first || first->search == index->searches)
            continue;
        first->search = index->searches;
        if (!array_push(&index->found, main_face(&s, first)))
            return false;
    }
    for (size_t i = 0, count = index->found.count; i < count; i++)
        if (!add_pieces_of(&s, index->found.items[i]))
            return false;
    return true;
}

size_t most_listed_faces(const mapconv_entity *entity)
{
    return entity_is(entity, "info_overlay") ? MOST_OVERLAY_FACES : SIZE_MAX;
}
