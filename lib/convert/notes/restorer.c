#include "convert/notes/restorer.h"

#include "convert/notes/seal.h"
#include "model/trivia.h"

bool next_note(restorer *r, slice *notes, note_reader *note)
{
    if (!notes->length)
        return false;
    *note = (note_reader){.rest = text_take_line(notes), .map = r->map};
    return true;
}

void warn_ignored(mapconv_report *report, mapconv_place place, const char *code, const char *text)
{
    report->no_way_back = report->unseen = true;
    report_case(report, MAPCONV_WARNING, place, code, "%s", text);
}

static void warn_bad(restorer *r)
{
    warn_ignored(r->report, r->place, "bad-note",
                 "a //mapconv note here is damaged, missing or out of place, and was ignored");
}

bool open_notes(restorer *r, const char *notes, slice *sound)
{
    bool broken = false;
    *sound = text_of(notes ? notes : "");
    if (!r->is_version_1 && !unseal(r->map, sound, &broken))
        return false;
    if (broken)
        warn_bad(r);
    return true;
}

bool finish_note(restorer *r, note_reader *note)
{
    if (!note_is_sound(note) && !note->out_of_memory)
        warn_bad(r);
    return !note->out_of_memory;
}

void warn_stale(restorer *r, mapconv_place place, const char *thing)
{
    char text[4 * SHOWN_SIZE];
    snprintf(text, sizeof text,
             "this %s has been edited since its //mapconv note was made, so the note was ignored",
             thing);
    warn_ignored(r->report, place, "stale-note", text);
}

static mapconv_source *comment_slot(note_reader *note, comment_slots slots)
{
    if (note_accept(note, SLOT_OPEN))
        return slots.open;
    size_t number = note_accept(note, SLOT_CLOSE) ? SIZE_MAX : note_count(note, UINT32_MAX);
    if (number >= slots.count)
        return slots.close;
    return (void *)((char *)slots.numbered + number * slots.stride);
}

bool restore_comment(restorer *r, note_reader *note, comment_slots slots)
{
    const char *newline = r->map->store->newline;
    mapconv_source *source = comment_slot(note, slots);
    bool after = !note_accept(note, "before") && note_accept(note, "after");
    slice comment = note_comment(note);
    note->bad |= !is_one_comment(comment) || (after && text_starts(comment, "/*"));
    if (!note_is_sound(note))
        return true;
    after = after && !text_trimmed(source_trail(source)).length && source != &r->map->head &&
            source != &r->map->tail;
    r->text.length = 0;
    put_text(&r->text, after ? text_of(" ") : source_lead(source));
    put_text(&r->text, comment);
    put(&r->text, newline);
    slice text = output_text(&r->text);
    return source_rewrite(r->map, source, after ? source_lead(source) : text, source_body(source),
                          after ? text : source_trail(source));
}

bool restore_trivia(restorer *r, note_reader *note, comment_slots slots)
{
    mapconv_source *source = comment_slot(note, slots);
    uint32_t check = note_check(note);
    slice lead = note_comment(note);
    slice trail = note_comment(note);
    note->bad |= !is_whole_trivia(lead) || !is_whole_trivia(trail);
    return !note_is_sound(note) || check != (uint32_t)hash_comments(source) ||
           source_rewrite(r->map, source, lead, source_body(source), trail);
}

bool add_brush(restorer *r, const mapconv_brush *brush, size_t entity, size_t position)
{
    return array_push(&r->placings, (placing){entity, position, r->brushes.count}) &&
           array_push(&r->brushes, *brush);
}
