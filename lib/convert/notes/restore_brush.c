/* Which entity a brush belongs to, and the order in which its notes are taken. */
#include "convert/notes/restore_brush.h"

#include "games/base/base_meaning.h"
#include "games/blocks.h"
#include "games/meaning.h"

static void read_owner(restorer *r, restoring *b, note_reader *note)
{
    size_t position = note_count(note, UINT32_MAX);
    uint64_t key = owner_key(position, r->is_version_1 ? 0 : note_check(note));
    size_t owner = table_get(&r->owners, BYTES_OF(key));
    if (note_is_sound(note) && !owner)
        warn_ignored(r->report, r->place, "stale-note",
                     "this block's entity is not in this file, so it is part of the world now");
    b->has_owner = note_is_sound(note) && owner;
    b->entity = b->has_owner ? owner - 1 : b->entity;
}

/* In version 1, any edit counts. */
static bool needs_its_entity(const restorer *r, const restoring *b, note_reader *note)
{
    uint64_t hash = 0;
    for (size_t i = 0; r->is_version_1 && i < r->hashes.count; i++)
        hash = hash_word(hash, r->hashes.items[i]);
    return r->is_version_1 ? note_check(note) != (uint32_t)hash : b->needs_its_entity;
}

/* A brush stays in its split-off entity if only that still says what the brush is. */
static void read_position(restorer *r, restoring *b, note_reader *note)
{
    size_t position = note_count(note, UINT32_MAX);
    bool stays = needs_its_entity(r, b, note);
    const restored_entity *owner = &r->entities.items[b->entity];
    if (!note_is_sound(note) || (owner->split_from == NO_POSITION && !owner->replaced))
        return;
    if (stays && r->is_version_1)
        warn_stale(r, r->place, "brush");
    if (stays)
        return;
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

/* One that has been edited is the user's now, unless it has only been moved with what it serves. */
static bool read_made(restorer *r, restoring *b, note_reader *note)
{
    restored_entity *owner = &r->entities.items[b->entity];
    bool holds = shape_is_unedited(r, b, note);
    bool is_pivot = brush_meaning(b->visible, 0) & MEANS_ORIGIN;
    bool has_moved = !vec3_equal(b->shift, (vec3){0}) && entity_has(&owner->entity, "origin");
    b->is_made = note_is_sound(note) && holds && !(is_pivot && has_moved);
    if (!b->is_made)
        return true;
    owner->added = (tool_brush){is_pivot ? MEANS_ORIGIN : MEANS_TRIGGER, EMPTY_BOX};
    for (size_t i = 0; i < b->visible->face_count; i++)
        owner->added.bounds = box_around(owner->added.bounds, b->visible->faces[i].points, 3);
    return !has_moved || entity_set_point(r->map, &owner->entity, "origin",
                                          vec3_add(origin_of(&owner->entity), b->shift));
}

static bool read_note(restorer *r, restoring *b, note_reader *note)
{
    if (note_accept(note, "looks"))
        return (r->is_version_1 ? read_surfaces_of_version_1 : read_surfaces)(r, b, note);
    if (note_accept(note, "mapping"))
        return (r->is_version_1 ? read_mapping_of_version_1 : read_mapping)(r, b, note);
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
    if (note_accept(note, "made"))
        return read_made(r, b, note);
    if (note_accept(note, "anchor"))
        read_anchor(b, note);
    else if (note_accept(note, "slab"))
        read_slab(r, b, note);
    else if (note_accept(note, "plain"))
        read_plain_block(b, note);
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

static bool read_patch_note(restorer *r, restoring *b, note_reader *note)
{
    if (note_accept(note, "trivia"))
        return restore_trivia(r, note, slots_of(&b->brush));
    if (note_accept(note, "owner"))
        read_owner(r, b, note);
    if (!note_accept(note, "subdivided"))
        return true;
    double counts[2] = {note_number(note)};
    counts[1] = note_number(note);
    return !note_is_sound(note) || patch_set_subdivisions(r->map, &b->brush, counts);
}

/* Only those that its notes will ask for. */
static bool take_checks(restorer *r, restoring *b)
{
    const char *notes = b->visible->notes;
    if (r->is_version_1)
        return hash_faces_of_version_1(r, b);
    return (!strstr(notes, "looks") || hash_faces(r, b)) &&
           (!strstr(notes, "mapping") || take_alignments(r, b));
}

static bool read_notes(restorer *r, restoring *b)
{
    slice notes;
    if (!open_notes(r, b->visible->notes, &notes) || !take_checks(r, b))
        return false;
    for (note_reader note; next_note(r, &notes, &note);)
        if (!(b->visible->patch ? read_patch_note : read_note)(r, b, &note) ||
            !finish_note(r, &note))
            return false;
    return !r->faces.count || insert_sides(r, b);
}

static bool has_block_faces(const mapconv_brush *brush)
{
    for (size_t i = 0; i < brush->face_count; i++)
        if (rules_of(brush->faces[i].surface->game)->contents_source == CONTENTS_FROM_BLOCK)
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
                   .setting =
                       visible->block ? block_meaning(visible->block) : class_says(class_meaning)};
    if (!r->is_version_1 &&
        (r->has_following || (visible->notes && strstr(visible->notes, "anchor"))))
        b.anchor = anchor_of(visible, r->map->format);
    r->place = brush_place(r->map, entity, visible);
    if (!shown || (visible->notes && !read_notes(r, &b)))
        return false;
    bool loses_key = has_block_flags_key(entity) && !b.has_owner &&
                     !block_is_shown(shown, &r->entities.items[b.entity].entity, meaning);
    settle_block(r, &b, shown,
                 visible->block || format_holds(r->home, HOLDS_POLYGONS) || loses_key);
    return b.is_made || (b.slab_of ? array_push(&r->slabs, b) : join_entity(r, &b));
}
