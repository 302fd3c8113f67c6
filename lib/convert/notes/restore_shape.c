/* The exact geometry of a brush, which follows it when it is moved: planes, vertices and texture
 * axes. */
#include "convert/notes/restore_brush.h"

void read_anchor(restoring *b, note_reader *note)
{
    uint32_t check = note_check(note);
    vec3 corner = note_point(note);
    b->shape_holds = note_is_sound(note) && has_only_moved(b->anchor, check, corner, &b->shift);
}

bool shape_is_unedited(const restorer *r, const restoring *b, note_reader *note)
{
    return r->is_version_1 ? note_check(note) == (uint32_t)b->shape : b->shape_holds;
}

static bool shape_holds(restorer *r, const restoring *b, note_reader *note)
{
    bool holds = shape_is_unedited(r, b, note);
    if (!holds && !note->bad) {
        warn_stale(r, r->place, "brush");
        note->rest.length = 0;
    }
    return holds && !note->bad;
}

/* Where the brush now has it. */
static vec3 moved_point(const restoring *b, note_reader *note)
{
    vec3 point = note_point(note);
    return vec3_equal(b->shift, (vec3){0}) ? point : vec3_add(point, b->shift);
}

void read_planes(restorer *r, restoring *b, note_reader *note)
{
    b->planes_hold = shape_holds(r, b, note) && b->brush.face_count <= MAPCONV_MAX_BRUSH_FACES;
    if (b->planes_hold)
        b->brush.mesh = NULL;
}

void read_points(restoring *b, note_reader *note)
{
    size_t face = note_count(note, UINT32_MAX);
    vec3 points[3];
    for (int i = 0; i < 3; i++)
        points[i] = moved_point(b, note);
    note->bad |= b->planes_hold && face >= b->brush.face_count;
    if (note_is_sound(note) && b->planes_hold)
        face_set_points(&b->brush.faces[face], points);
}

/* Sides wait in the scratch list, with their position for a line, until the faces' notes are done.
 */
bool read_side(restorer *r, const restoring *b, note_reader *note)
{
    mapconv_face face = {
        .source = {.line = (uint32_t)note_count(note, UINT32_MAX), .changed = FROM_A_NOTE}};
    const noted_surface *l = note_surface(r, note);
    for (int i = 0; i < 3; i++)
        face.points[i] = moved_point(b, note);
    draft d = note_projection(note);
    note->bad |= !l || !l->named || r->faces.count + b->brush.face_count >= MAPCONV_MAX_BRUSH_FACES;
    if (!note_is_sound(note) || !l || !b->planes_hold)
        return true;
    face.surface = map_surface(r->map, &l->surface);
    return face.surface && face_set_projection(r->map, &face, &d) && array_push(&r->faces, face);
}

bool insert_sides(restorer *r, restoring *b)
{
    size_t count = b->brush.face_count + r->faces.count;
    mapconv_face *faces = arena_take(map_arena(r->map), count, sizeof *faces);
    for (size_t i = 0, side = 0; faces && i < count; i++) {
        bool due = side < r->faces.count &&
                   (r->faces.items[side].source.line <= i || i - side == b->brush.face_count);
        faces[i] = due ? r->faces.items[side++] : b->brush.faces[i - side];
        faces[i].source.line = due ? 0 : faces[i].source.line;
    }
    b->brush.faces = faces;
    b->brush.face_count = faces ? count : 0;
    b->brush.mesh = NULL;
    b->has_sides = true;
    r->faces.count = 0;
    return faces != NULL;
}

bool read_mesh(restorer *r, restoring *b, note_reader *note)
{
    if (!shape_holds(r, b, note))
        return true;
    size_t vertices = note_count(note, note->rest.length);
    r->vertices.count = r->corners.count = r->starts.count = 0;
    bool ok = array_push(&r->starts, 0);
    while (ok && !note->bad && r->vertices.count < vertices)
        ok = array_push(&r->vertices, moved_point(b, note));
    for (size_t face = 0; ok && !note->bad && face < b->brush.face_count; face++) {
        size_t count = note_count(note, MAPCONV_MAX_BRUSH_FACES);
        note->bad |= count < 3 || !vertices;
        while (ok && !note->bad && count--)
            ok = array_push(&r->corners, (uint32_t)note_count(note, vertices - 1));
        ok = ok && array_push(&r->starts, (uint32_t)r->corners.count);
    }
    if (!ok || !note_is_sound(note))
        return ok;
    mapconv_mesh mesh = {r->vertices.items, r->corners.items, r->starts.items, (uint32_t)vertices,
                         true};
    b->brush.mesh = map_keep_mesh(r->map, &mesh, b->brush.face_count);
    return b->brush.mesh != NULL;
}

bool read_block(restorer *r, restoring *b, note_reader *note)
{
    if (r->is_version_1 && !shape_holds(r, b, note))
        return true;
    mapconv_block block = {.flags = (uint32_t)note_count(note, UINT32_MAX)};
    block.material = note_string(note);
    if (!note_is_sound(note))
        return true;
    b->brush.block = arena_copy(map_arena(r->map), &block, 1, sizeof block);
    b->has_own_block = true;
    return b->brush.block != NULL;
}

static size_t find_face(const restorer *r, const restoring *b, size_t hint, uint32_t check)
{
    for (size_t step = 0; step < SEARCH_STEPS && !b->has_sides; step++) {
        size_t i = face_near(hint, step);
        if (i < r->alignments.count && check == (uint32_t)r->alignments.items[i].hash)
            return i;
    }
    return NO_POSITION;
}

bool take_alignments(restorer *r, const restoring *b)
{
    if (!array_resize(&r->alignments, b->visible->face_count))
        return false;
    for (size_t i = 0; i < r->alignments.count; i++)
        r->alignments.items[i] = (struct alignment){hash_alignment(b->visible, i, r->map->format),
                                                    mapconv_face_mapping(&b->visible->faces[i])};
    return true;
}

/* The texture has been slid, or has been locked to a brush that moved. Either way it stays as far
 * from where the file shows it as it was. */
static void follow_offsets(draft *exact, const mapconv_face *face, const mapconv_mapping *shown,
                           const double slide[2], vec3 shift)
{
    const double precision = 1e-6;
    mapconv_face at_home = *face;
    at_home.projection = exact->projection;
    at_home.projection.axes = form_has_axes(exact->projection.form) ? exact->axes : NULL;
    mapconv_mapping mapping = mapconv_face_mapping(&at_home);
    for (int i = 0; i < 2; i++) {
        double drift = vec3_dot(vec3_sub(shown->axis[i], mapping.axis[i]), shift);
        exact->projection.offset[i] =
            number_tidy(exact->projection.offset[i] + slide[i] + drift, precision);
    }
}

bool read_mapping(restorer *r, restoring *b, note_reader *note)
{
    size_t hint = note_count(note, UINT32_MAX);
    size_t index = find_face(r, b, hint, note_check(note));
    double slide[2];
    for (int i = 0; i < 2; i++)
        slide[i] = (index == NO_POSITION ? 0 : r->alignments.items[index].shown.offset[i]) -
                   note_number(note);
    draft d = note_projection(note);
    bool is_shifted = !vec3_equal(r->entities.items[b->entity].shifted, (vec3){0});
    if (!note_is_sound(note) || (is_shifted && !b->shape_holds))
        return true;
    bool slid = slide[0] != 0 || slide[1] != 0;
    bool in_place = b->shape_holds && !slid && vec3_equal(b->shift, (vec3){0});
    if (index == NO_POSITION || (form_is_quark(d.projection.form) && !in_place)) {
        warn_stale(r, place_of_face(r, b, hint), "face");
        return true;
    }
    if (slid)
        follow_offsets(&d, &b->brush.faces[index], &r->alignments.items[index].shown, slide,
                       b->shift);
    return face_set_projection(r->map, &b->brush.faces[index], &d);
}
