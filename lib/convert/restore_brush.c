/* The notes of a brush, and the brushes and patches that are only notes. */
#include "convert/restorer.h"
#include "convert/translate.h"
#include "model/meaning.h"

enum {
    SEARCHED_FACES = 64 /* on each side of where a face was, in case the faces have been sorted */
};

typedef struct restoring {
    mapconv_brush brush;
    const mapconv_brush *visible; /* NULL if the brush is only notes */
    size_t entity, position;
    uint32_t setting;
    uint64_t shape;
    bool planes_hold;
    bool has_own_block;
    bool has_sides; /* among its faces, which no longer match the hashes */
} restoring;

static const look *note_look(const restorer *r, note_reader *note)
{
    size_t number = note_count(note, r->looks.count);
    note->bad |= !number;
    return note->bad ? NULL : &r->looks.items[number - 1];
}

/* The face, at or near `hint`, that has this check; or NULL. */
static mapconv_face *find_face(const restorer *r, const restoring *b, size_t hint, uint32_t check,
                               const look *with)
{
    for (size_t step = 0; step <= 2 * (size_t)SEARCHED_FACES && !b->has_sides; step++) {
        size_t i = step % 2 ? hint + (step + 1) / 2 : hint - step / 2;
        if (i >= r->hashes.count)
            continue;
        uint64_t hash = r->hashes.items[i];
        if (check == (uint32_t)(with ? hash_look(hash, b->setting, with->hash) : hash))
            return &b->brush.faces[i];
    }
    return NULL;
}

static mapconv_place place_of_face(const restorer *r, const restoring *b, size_t face)
{
    mapconv_place place = r->place;
    if (face < b->visible->face_count && b->visible->faces[face].source.line) {
        place.line = b->visible->faces[face].source.line;
        place.column = b->visible->faces[face].source.column;
    }
    return place;
}

static bool some_look_holds(const restorer *r, const restoring *b, note_reader note)
{
    for (size_t i = 0; note_has_more(&note); i++) {
        const look *l = note_look(r, &note);
        if (find_face(r, b, i, note_check(&note), l) && !note.bad)
            return true;
    }
    return false;
}

/* Flags that only stood for a name give way to a new name, in the game where names say such things.
 * But the flags of a brush that has been retextured all over still say what it is made of. */
static bool is_only_retextured(const restorer *r, const restoring *b, size_t face, uint32_t check,
                               const look *l, bool others_hold)
{
    const game_rules *game = rules_of(l->surface.game);
    if (face >= r->hashes.count || b->has_sides || l->surface.game != r->target->game ||
        game->speech != SPEAKS_BY_NAME || !l->named ||
        (!others_hold && name_meaning(game, l->surface.texture) & MEANS_SUBSTANCE))
        return false;
    uint64_t hash = hash_face_named(b->visible, face, r->map->format->kind, l->surface.texture);
    return check == (uint32_t)hash_look(hash, b->setting, l->hash);
}

static bool apply_look(restorer *r, mapconv_face *face, const look *l, bool named)
{
    mapconv_surface surface = l->surface;
    const char *was_bare = rules_of(face->surface->game)->no_texture;
    if (!named && !(l->named && text_is(face->surface->texture, was_bare)))
        surface.texture = face->surface->texture;
    else if (!named)
        surface.texture = text_of(rules_of(surface.game)->no_texture);
    const mapconv_surface *kept = map_surface(r->map, &surface);
    if (kept)
        face_set_surface(face, kept);
    return kept != NULL;
}

static bool read_looks(restorer *r, restoring *b, note_reader *note)
{
    bool others_hold = some_look_holds(r, b, *note);
    bool ok = true;
    for (size_t i = 0; ok && note_has_more(note); i++) {
        const look *l = note_look(r, note);
        uint32_t check = note_check(note);
        if (!l || note->bad)
            break;
        mapconv_face *face = find_face(r, b, i, check, l);
        if (face) {
            ok = apply_look(r, face, l, l->named);
        } else if (is_only_retextured(r, b, i, check, l, others_hold)) {
            report_case(r->report, MAPCONV_WARNING, place_of_face(r, b, i), "retextured",
                        "this face is no longer '%s', so the flags that stood for that name were "
                        "dropped",
                        SHOWN(l->surface.texture));
            ok = apply_look(r, &b->visible->faces[i], l, false);
        } else {
            warn_stale(r, place_of_face(r, b, i), "face");
        }
    }
    return ok;
}

static bool read_mapping(restorer *r, restoring *b, note_reader *note)
{
    size_t hint = note_count(note, UINT32_MAX);
    uint32_t check = note_check(note);
    draft d = note_projection(note);
    if (!note_is_sound(note))
        return true;
    mapconv_face *face = find_face(r, b, hint, check, NULL);
    if (!face)
        warn_stale(r, place_of_face(r, b, hint), "face");
    return !face || face_set_projection(r->map, face, &d);
}

static bool shape_holds(restorer *r, const restoring *b, note_reader *note)
{
    bool holds = note_check(note) == (uint32_t)b->shape;
    if (!holds && !note->bad) {
        warn_stale(r, r->place, "brush");
        note->rest.length = 0;
    }
    return holds && !note->bad;
}

static void read_planes(restorer *r, restoring *b, note_reader *note)
{
    b->planes_hold = shape_holds(r, b, note) && b->brush.face_count <= MAPCONV_MAX_BRUSH_FACES;
    if (b->planes_hold)
        b->brush.mesh = NULL;
}

static void read_points(restoring *b, note_reader *note)
{
    size_t face = note_count(note, UINT32_MAX);
    vec3 points[3];
    for (int i = 0; i < 3; i++)
        points[i] = note_point(note);
    note->bad |= b->planes_hold && face >= b->brush.face_count;
    if (note_is_sound(note) && b->planes_hold)
        face_set_points(&b->brush.faces[face], points);
}

/* Sides wait in the scratch list, with their position for a line, until the faces' notes are done.
 */
static bool read_side(restorer *r, const restoring *b, note_reader *note)
{
    mapconv_face face = {.source.line = (uint32_t)note_count(note, UINT32_MAX)};
    const look *l = note_look(r, note);
    for (int i = 0; i < 3; i++)
        face.points[i] = note_point(note);
    draft d = note_projection(note);
    note->bad |= !l || !l->named || r->faces.count + b->brush.face_count >= MAPCONV_MAX_BRUSH_FACES;
    if (!note_is_sound(note) || !l || !b->planes_hold)
        return true;
    face.surface = map_surface(r->map, &l->surface);
    return face.surface && face_set_projection(r->map, &face, &d) && array_push(&r->faces, face);
}

static bool insert_sides(restorer *r, restoring *b)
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

static bool read_mesh(restorer *r, restoring *b, note_reader *note)
{
    if (!shape_holds(r, b, note))
        return true;
    size_t vertices = note_count(note, note->rest.length);
    r->vertices.count = r->corners.count = r->starts.count = 0;
    bool ok = array_push(&r->starts, 0);
    while (ok && !note->bad && r->vertices.count < vertices)
        ok = array_push(&r->vertices, note_point(note));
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

static bool read_block(restorer *r, restoring *b, note_reader *note)
{
    if (!shape_holds(r, b, note))
        return true;
    mapconv_block block = {.flags = (uint32_t)note_count(note, UINT32_MAX)};
    block.material = note_string(note);
    if (!note_is_sound(note))
        return true;
    b->brush.block = arena_copy(map_arena(r->map), &block, 1, sizeof block);
    b->has_own_block = true;
    return b->brush.block != NULL;
}

static void read_owner(restorer *r, restoring *b, note_reader *note)
{
    size_t position = note_count(note, UINT32_MAX);
    size_t owner = table_get(&r->owners, (slice){(const char *)&position, sizeof position});
    note->bad |= !owner;
    b->entity = note_is_sound(note) ? owner - 1 : b->entity;
}

/* A brush that has been edited stays in its part, which still says what the brush is. */
static void read_position(restorer *r, restoring *b, note_reader *note)
{
    size_t position = note_count(note, UINT32_MAX);
    uint32_t check = note_check(note);
    const restored_entity *holder = &r->entities.items[b->entity];
    uint64_t hash = 0;
    for (size_t i = 0; i < r->hashes.count; i++)
        hash = hash_word(hash, r->hashes.items[i]);
    if (!note_is_sound(note) || (holder->part_of == NO_POSITION && !holder->replaced))
        return;
    if (check != (uint32_t)hash) {
        warn_stale(r, r->place, "brush");
        return;
    }
    b->entity = holder->replaced ? b->entity : holder->part_of;
    b->position = position;
}

static bool read_patch(restorer *r, restoring *b, note_reader *note)
{
    mapconv_patch patch = {.texture = note_string(note)};
    patch.width = note_count(note, INT16_MAX);
    patch.height = note_count(note, INT16_MAX);
    patch.header_count = note_count(note, COUNT_OF(patch.header));
    note->bad |= !patch.width || !patch.height ||
                 (patch.header_count != 3 && patch.header_count != 5) || b->brush.face_count;
    for (size_t i = 0; i < patch.header_count; i++)
        patch.header[i] = note_number(note);
    for (r->numbers.count = 0; note_has_more(note);)
        if (!array_push(&r->numbers, note_number(note)))
            return false;
    note->bad |= r->numbers.count != (uint64_t)patch.width * patch.height * CONTROL_NUMBERS;
    if (note->bad)
        return true;
    patch.controls =
        arena_copy(map_arena(r->map), r->numbers.items, r->numbers.count, sizeof(double));
    b->brush.patch = arena_copy(map_arena(r->map), &patch, 1, sizeof patch);
    b->planes_hold = false;
    r->faces.count = 0;
    return patch.controls && b->brush.patch;
}

static bool read_comment(restorer *r, restoring *b, note_reader *note)
{
    mapconv_brush *brush = &b->brush;
    if (r->faces.count && !insert_sides(r, b))
        return false;
    return restore_comment(r, note,
                           (comment_slots){&brush->open, &brush->close,
                                           brush->face_count ? &brush->faces[0].source : NULL,
                                           brush->face_count, sizeof *brush->faces});
}

bool restore_hidden(restorer *r, slice *notes, size_t entity, size_t position)
{
    restoring b = {.planes_hold = true};
    slice rest = *notes;
    bool ok = true;
    for (note_reader note; ok && next_note(r, &rest, &note); *notes = rest) {
        if (note_accept(&note, "side"))
            ok = read_side(r, &b, &note);
        else if (note_accept(&note, "patch"))
            ok = read_patch(r, &b, &note);
        else if (note_accept(&note, "comment"))
            ok = read_comment(r, &b, &note);
        else
            break;
        ok = ok && finish_note(r, &note);
    }
    return ok && insert_sides(r, &b) && add_brush(r, &b.brush, entity, position);
}

static bool read_note(restorer *r, restoring *b, note_reader *note)
{
    if (note_accept(note, "looks"))
        return read_looks(r, b, note);
    if (note_accept(note, "mapping"))
        return read_mapping(r, b, note);
    if (note_accept(note, "side"))
        return read_side(r, b, note);
    if (note_accept(note, "mesh"))
        return read_mesh(r, b, note);
    if (note_accept(note, "block"))
        return read_block(r, b, note);
    if (note_accept(note, "comment"))
        return read_comment(r, b, note);
    if (note_accept(note, "planes"))
        read_planes(r, b, note);
    else if (note_accept(note, "points"))
        read_points(b, note);
    else if (note_accept(note, "owner"))
        read_owner(r, b, note);
    else if (note_accept(note, "at"))
        read_position(r, b, note);
    return true;
}

static bool read_notes(restorer *r, restoring *b)
{
    const mapconv_brush *visible = b->visible;
    mapconv_kind kind = r->map->format->kind;
    if (!array_resize(&r->hashes, visible->face_count))
        return false;
    for (size_t i = 0; i < visible->face_count; i++)
        r->hashes.items[i] = hash_face(visible, i, kind);
    b->shape = hash_shape(visible, kind);
    slice notes = text_of(visible->notes);
    for (note_reader note; next_note(r, &notes, &note);)
        if (!read_note(r, b, &note) || !finish_note(r, &note))
            return false;
    return !r->faces.count || insert_sides(r, b);
}

static bool has_wed_faces(const mapconv_brush *brush)
{
    for (size_t i = 0; i < brush->face_count; i++)
        if (brush->faces[i].surface->game == MAPCONV_GAMESTUDIO)
            return true;
    return false;
}

/* The block that the file showed is kept where GameStudio's faces need it for their meaning, or
 * where the restored brush would not give it again. */
static void settle_block(restorer *r, restoring *b, const mapconv_block *shown, bool matters)
{
    const mapconv_entity *entity = &r->entities.items[b->entity].entity;
    bool needed = has_wed_faces(&b->brush) ||
                  (matters && !block_is_shown(shown, entity, &b->brush, entity_meaning(entity)));
    if (!b->has_own_block)
        b->brush.block = needed ? shown : NULL;
}

bool restore_brush(restorer *r, size_t index, const mapconv_brush *visible)
{
    const mapconv_entity *entity = &r->map->entities[index];
    unsigned holder = entity_meaning(entity);
    const mapconv_block *shown =
        visible->block ? visible->block : keep_block_shown(r->map, entity, visible, holder);
    restoring b = {.brush = *visible,
                   .visible = visible,
                   .entity = index,
                   .position = NO_POSITION,
                   .setting = visible->block ? visible->block->flags : class_says(holder)};
    r->place = brush_place(r->map, entity, visible);
    if (!shown || (visible->notes && !visible->patch && !read_notes(r, &b)))
        return false;
    settle_block(r, &b, shown,
                 visible->block || r->home->kind == MAPCONV_BLOCKS ||
                     entity_has(entity, KEY_BLOCK_FLAGS));
    return add_brush(r, &b.brush, b.entity, b.position);
}
