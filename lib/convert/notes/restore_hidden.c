/* The brushes and patches that are only notes. */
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
        else if (note_accept(&note, "comment"))
            ok = read_comment(r, &b, &note);
        else
            break;
        ok = ok && finish_note(r, &note);
    }
    return ok && insert_sides(r, &b) && add_brush(r, &b.brush, entity, position);
}
