/* The notes of comments that a format has no place for, or that its tools would misread. They may
 * belong to the map, an entity or a brush. SLOT is `open` or `close` for a brace or an end of the
 * file, or else the number of a key or a face.
 *
 *     comment SLOT before|after "TEXT"      one comment that was taken out of the file
 *     trivia SLOT CHECK "BEFORE" "AFTER"    what stood around the slot before it was rewritten */
#include "convert/notes/families.h"
#include "model/trivia.h"

static void begin_slot_note(output *notes, const char *word, const char *slot, size_t number)
{
    put(notes, word);
    if (slot)
        note_put_word(notes, slot);
    else
        note_put_count(notes, number);
}

/* Reads a slot of the subject. A key or a face that has been deleted gives the closing brace. */
static mapconv_source *read_slot(restorer *r, note_reader *note)
{
    bool is_open = note_accept(note, SLOT_OPEN);
    size_t n = is_open || note_accept(note, SLOT_CLOSE) ? SIZE_MAX : note_count(note, UINT32_MAX);
    if (r->subject.brush) {
        mapconv_brush *b = &r->subject.brush->brush;
        return n < b->face_count ? &b->faces[n].source : is_open ? &b->open : &b->close;
    }
    if (r->subject.entity == NO_POSITION)
        return is_open ? &r->map->head : &r->map->tail;
    mapconv_entity *e = &r->entities.items[r->subject.entity].entity;
    return n < e->pair_count ? &e->pairs[n].source : is_open ? &e->open : &e->close;
}

/* Whether all the comments are // lines. TrenchBroom takes "/// " for a token, so a comment that
 * starts so could not come back from a $$M. */
static bool is_plain_trivia(slice trivia)
{
    for (slice comment; (comment = trivia_take_comment(&trivia)).length;)
        if (!text_starts(comment, "//") || text_starts(comment, "/// "))
            return false;
    return true;
}

static void carry_trivia(output *notes, const char *slot, size_t number, const char *side,
                         slice trivia)
{
    for (slice comment; (comment = trivia_take_comment(&trivia)).length;) {
        if (comment_is_note(comment))
            continue;
        begin_slot_note(notes, "comment", slot, number);
        note_put_word(notes, side);
        note_put_string(notes, comment);
        end_note(notes);
    }
}

void carry_comments(output *notes, const char *slot, size_t number, mapconv_source *source,
                    bool may_stay)
{
    if (source->lead && !(may_stay && is_plain_trivia(source_lead(source)))) {
        carry_trivia(notes, slot, number, "before", source_lead(source));
        source->lead = 0;
    }
    if (source->trail > 1)
        carry_trivia(notes, slot, number, "after", source_trail(source));
    source->trail = 0;
}

void carry_entity_comments(output *notes, mapconv_entity *entity, bool may_stay)
{
    carry_comments(notes, SLOT_OPEN, 0, &entity->open, may_stay);
    for (size_t i = 0; i < entity->pair_count; i++)
        carry_comments(notes, NULL, i, &entity->pairs[i].source, false);
    carry_comments(notes, SLOT_CLOSE, 0, &entity->close, false);
}

void carry_map_comments(note_writer *n, bool may_stay)
{
    carry_comments(&n->map, SLOT_OPEN, 0, &n->conversion->map->head, may_stay);
    carry_comments(&n->map, SLOT_CLOSE, 0, &n->conversion->map->tail, may_stay);
}

void carry_brush_comments(output *notes, mapconv_brush *brush)
{
    carry_comments(notes, SLOT_OPEN, 0, &brush->open, false);
    for (size_t i = 0; i < brush->face_count; i++)
        carry_comments(notes, NULL, i, &brush->faces[i].source, false);
    carry_comments(notes, SLOT_CLOSE, 0, &brush->close, false);
}

/* A face's number counts the sides that are only in notes, so those are inserted first. */
bool read_comment(restorer *r, note_reader *note)
{
    if (r->shapes->sides.count && !insert_sides(r))
        return false;
    mapconv_source *source = read_slot(r, note);
    bool after = !note_accept(note, "before") && note_accept(note, "after");
    slice comment = note_long_string(note);
    note->bad |= !is_one_comment(comment) || (after && text_starts(comment, "/*"));
    if (!note_is_valid(note))
        return true;
    after = after && !text_trimmed(source_trail(source)).length && source != &r->map->head &&
            source != &r->map->tail;
    output text = {0};
    put_text(&text, after ? text_of(" ") : source_lead(source));
    put_text(&text, comment);
    put(&text, r->map->store->newline);
    bool ok =
        source_rewrite(r->map, source, after ? source_lead(source) : output_text(&text),
                       source_body(source), after ? output_text(&text) : source_trail(source));
    return output_close(&text) && ok;
}

void carry_trivia_as_it_was(output *notes, const char *slot, size_t number,
                            const mapconv_source *source, slice lead, slice trail)
{
    begin_slot_note(notes, "trivia", slot, number);
    note_put_check(notes, hash_comments(source));
    note_put_string(notes, lead);
    note_put_string(notes, trail);
    end_note(notes);
}

/* If the user has edited the rewritten comments, they stay as they are. */
bool read_trivia(restorer *r, note_reader *note)
{
    mapconv_source *source = read_slot(r, note);
    uint32_t check = note_check(note);
    slice lead = note_long_string(note);
    slice trail = note_long_string(note);
    note->bad |= !is_whole_trivia(lead) || !is_whole_trivia(trail);
    return !note_is_valid(note) || check != (uint32_t)hash_comments(source) ||
           source_rewrite(r->map, source, lead, source_body(source), trail);
}
