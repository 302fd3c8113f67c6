/* The brushes and patches that are only notes, and the visible ones that those follow. */
#include "convert/notes/restore_brush.h"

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

static bool shift_patch(mapconv_map *map, mapconv_brush *brush, vec3 by)
{
    mapconv_patch patch = *brush->patch;
    size_t count = patch.width * patch.height * CONTROL_NUMBERS;
    double *controls = arena_copy(map_arena(map), patch.controls, count, sizeof *controls);
    for (size_t i = 0; controls && i < count; i += CONTROL_NUMBERS)
        for (int axis = AXIS_X; axis <= AXIS_Z; axis++)
            controls[i + (size_t)axis] += vec3_get(by, axis);
    patch.controls = controls;
    return controls && brush_set_patch(map, brush, &patch);
}

/* Where a point stands for brushes, to move it is to move those. */
static bool follow_point(restorer *r, mapconv_brush *brush, restored_entity *owner)
{
    return vec3_equal(owner->moved, (vec3){0}) ||
           ((brush->patch ? shift_patch : brush_shift)(r->map, brush, owner->moved) &&
            (!owner->lacks_origin || entity_remove(r->map, &owner->entity, "origin")));
}

static bool read_slabs(restorer *r, restoring *b, note_reader *note)
{
    uint32_t check = note_check(note);
    note->bad |= !b->brush.patch || b->brush.open.changed & HAD_SLABS;
    if (!note_is_sound(note))
        return true;
    b->brush.open.changed |= HAD_SLABS;
    table_entry *entry = table_add(&r->slabbed_numbers, BYTES_OF(check));
    if (!entry || !array_push(&r->slabbed, ((slabbed){r->brushes.count, check})))
        return false;
    entry->value = entry->value ? entry->value : r->slabbed.count;
    return true;
}

bool restore_hidden(restorer *r, slice *notes, size_t entity, size_t position)
{
    restoring b = {.brush.open.changed = FROM_A_NOTE, .planes_hold = true};
    slice rest = *notes;
    bool ok = true;
    for (note_reader note; ok && next_note(r, &rest, &note); *notes = rest) {
        if (note_accept(&note, "side"))
            ok = read_side(r, &b, &note);
        else if (note_accept(&note, "patch"))
            ok = read_patch(r, &b, &note);
        else if (!r->is_version_1 && note_accept(&note, "block"))
            ok = read_block(r, &b, &note);
        else if (note_accept(&note, "slabs"))
            ok = read_slabs(r, &b, &note);
        else if (note_accept(&note, "comment"))
            ok = read_comment(r, &b, &note);
        else
            break;
        ok = ok && finish_note(r, &note);
    }
    return ok && insert_sides(r, &b) && follow_point(r, &b.brush, &r->entities.items[entity]) &&
           add_brush(r, &b.brush, entity, position);
}

/* The world stays where it is, whatever becomes of some of its brushes. */
static bool follow(restorer *r, mapconv_brush *patch, const restored_entity *owner)
{
    const struct following *f = owner->following;
    vec3 shift;
    if (has_only_moved(anchor_of_footprint(&f->now), f->check, f->corner, &shift))
        return vec3_equal(shift, (vec3){0}) || shift_patch(r->map, patch, shift);
    if (!entity_is(&owner->entity, "worldspawn"))
        report_case(r->report, MAPCONV_WARNING, f->place, "patch-left",
                    "the brushes of this %s have not moved as one, so a patch that it has only in "
                    "notes stays where it was",
                    SHOWN(entity_class(&owner->entity)));
    return true;
}

bool follow_visible_brushes(restorer *r)
{
    for (size_t i = 0; i < r->brushes.count; i++) {
        mapconv_brush *brush = &r->brushes.items[i];
        const restored_entity *owner = &r->entities.items[r->placings.items[i].group];
        if (brush->patch && (brush->open.changed & (FROM_A_NOTE | HAD_SLABS)) == FROM_A_NOTE &&
            owner->following && !follow(r, brush, owner))
            return false;
    }
    return true;
}

/* Its entity's hidden patches follow it. And if the conversion moved that entity's brushes, one
 * that no note has put back, being new or reshaped, is moved back. */
bool join_entity(restorer *r, restoring *b)
{
    const restored_entity *owner = &r->entities.items[b->entity];
    if (owner->following)
        footprint_add(&owner->following->now, b->anchor);
    bool is_astray = !b->planes_hold && !vec3_equal(owner->shifted, (vec3){0});
    return (!is_astray || brush_shift(r->map, &b->brush, vec3_scale(owner->shifted, -1))) &&
           add_brush(r, &b->brush, b->entity, b->position);
}

/* One whose patch is in another file is a brush like any other. */
void read_slab(restorer *r, restoring *b, note_reader *note)
{
    const double same_shift = 0.01;
    uint32_t check = note_check(note);
    size_t number = note_is_sound(note) ? table_get(&r->slabbed_numbers, BYTES_OF(check)) : 0;
    if (!number)
        return;
    slabbed *patch = &r->slabbed.items[number - 1];
    patch->is_torn |=
        !b->shape_holds ||
        (patch->slab_count && vec3_reach(vec3_sub(patch->shift, b->shift)) > same_shift);
    patch->shift = patch->slab_count++ ? patch->shift : b->shift;
    b->slab_of = b->shape_holds ? number : 0;
}

bool follow_slabs(restorer *r)
{
    for (const slabbed *own = r->slabbed.items; own < END_OF(r->slabbed.items, r->slabbed.count);
         own++) {
        const slabbed *s =
            &r->slabbed.items[table_get(&r->slabbed_numbers, BYTES_OF(own->check)) - 1];
        mapconv_brush *patch = &r->brushes.items[own->brush];
        if (s->is_torn || !s->slab_count)
            report_case(
                r->report, MAPCONV_WARNING, NOWHERE, "patch-left",
                "the thin brushes of a patch of '%s' have been %s, but the patch stays as it was",
                SHOWN(patch->patch->texture),
                s->slab_count ? "reshaped or moved apart" : "deleted");
        else if (!vec3_equal(s->shift, (vec3){0}) && !shift_patch(r->map, patch, s->shift))
            return false;
        patch->open.changed &= s->slab_count ? ~0U : ~(unsigned)HAD_SLABS;
    }
    for (restoring *b = r->slabs.items; b < END_OF(r->slabs.items, r->slabs.count); b++)
        if (r->slabbed.items[b->slab_of - 1].is_torn && !vec3_equal(b->shift, (vec3){0}) &&
            !join_entity(r, b))
            return false;
    return true;
}
