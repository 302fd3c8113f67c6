/* Which entity a brush belongs to, and the order in which its notes are taken. */
#include "convert/notes/restore_brush.h"

#include "games/base_meaning.h"
#include "games/blocks.h"

static void read_owner(restorer *r, restoring *b, note_reader *note)
{
    size_t position = note_count(note, UINT32_MAX);
    size_t owner = table_get(&r->owners, BYTES_OF(position));
    note->bad |= !owner;
    b->entity = note_is_sound(note) ? owner - 1 : b->entity;
}

/* A brush that has been edited stays in its split-off entity, which still says what the brush is.
 */
static void read_position(restorer *r, restoring *b, note_reader *note)
{
    size_t position = note_count(note, UINT32_MAX);
    uint32_t check = note_check(note);
    const restored_entity *owner = &r->entities.items[b->entity];
    uint64_t hash = 0;
    for (size_t i = 0; i < r->hashes.count; i++)
        hash = hash_word(hash, r->hashes.items[i]);
    if (!note_is_sound(note) || (owner->split_from == NO_POSITION && !owner->replaced))
        return;
    if (check != (uint32_t)hash) {
        warn_stale(r, r->place, "brush");
        return;
    }
    b->entity = owner->replaced ? b->entity : owner->split_from;
    b->position = position;
}

static comment_slots slots_of(mapconv_brush *brush)
{
    return (comment_slots){&brush->open, &brush->close,
                           brush->face_count ? &brush->faces[0].source : NULL, brush->face_count,
                           sizeof *brush->faces};
}

bool read_comment(restorer *r, restoring *b, note_reader *note)
{
    return (!r->faces.count || insert_sides(r, b)) && restore_comment(r, note, slots_of(&b->brush));
}

/* A block whose flags have been edited keeps them. */
static void read_plain_block(restoring *b, note_reader *note)
{
    size_t flags = note_count(note, UINT32_MAX);
    const mapconv_block *block = b->visible->block;
    if (note_is_sound(note) && block && block->flags == flags && !block->material.length) {
        b->brush.block = NULL;
        b->has_own_block = true;
    }
}

/* One that has been edited is the user's now. */
static void read_made(restoring *b, note_reader *note)
{
    bool holds = note_check(note) == (uint32_t)b->shape;
    b->is_made = note_is_sound(note) && holds;
}

static bool read_note(restorer *r, restoring *b, note_reader *note)
{
    if (note_accept(note, "looks"))
        return read_surfaces(r, b, note);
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
    if (note_accept(note, "trivia"))
        return restore_trivia(r, note, slots_of(&b->brush));
    if (note_accept(note, "plain"))
        read_plain_block(b, note);
    else if (note_accept(note, "made"))
        read_made(b, note);
    else if (note_accept(note, "planes"))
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
    if (!array_resize(&r->hashes, visible->face_count))
        return false;
    for (size_t i = 0; i < visible->face_count; i++)
        r->hashes.items[i] = hash_face(visible, i, r->map->format);
    b->shape = hash_shape(visible, r->map->format);
    slice notes = text_of(visible->notes);
    for (note_reader note; next_note(r, &notes, &note);)
        if (!read_note(r, b, &note) || !finish_note(r, &note))
            return false;
    return !r->faces.count || insert_sides(r, b);
}

static bool has_block_faces(const mapconv_brush *brush)
{
    for (size_t i = 0; i < brush->face_count; i++)
        if (rules_of(brush->faces[i].surface->game)->speech == SPEAKS_BY_BLOCK)
            return true;
    return false;
}

/* The block that the file showed is kept where GameStudio's faces need it for their meaning, or
 * where the restored brush would not give it again. */
static void settle_block(restorer *r, restoring *b, const mapconv_block *shown, bool matters)
{
    const mapconv_entity *entity = &r->entities.items[b->entity].entity;
    bool needed =
        has_block_faces(&b->brush) ||
        (matters && !block_is_shown(shown, entity,
                                    base_meaning_of_faces(&b->brush, base_entity_meaning(entity))));
    if (!b->has_own_block)
        b->brush.block = needed ? shown : NULL;
}

bool restore_brush(restorer *r, size_t index, const mapconv_brush *visible)
{
    const mapconv_entity *entity = &r->map->entities[index];
    unsigned class_meaning = base_entity_meaning(entity);
    unsigned meaning = visible->block ? 0 : base_meaning_of_faces(visible, class_meaning);
    const mapconv_block *shown =
        visible->block ? visible->block : keep_block_shown(r->map, entity, meaning);
    restoring b = {.brush = *visible,
                   .visible = visible,
                   .entity = index,
                   .position = NO_POSITION,
                   .setting = visible->block ? visible->block->flags : class_says(class_meaning)};
    r->place = brush_place(r->map, entity, visible);
    if (!shown || (visible->notes && !visible->patch && !read_notes(r, &b)))
        return false;
    bool loses_key = has_block_flags_key(entity) &&
                     !block_is_shown(shown, &r->entities.items[b.entity].entity, meaning);
    settle_block(r, &b, shown,
                 visible->block || format_holds(r->home, HOLDS_POLYGONS) || loses_key);
    return b.is_made || add_brush(r, &b.brush, b.entity, b.position);
}
