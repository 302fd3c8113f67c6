/* Notes of comments, which a format has no place for, or would misread. */
#include "convert/notes/carry.h"
#include "model/trivia.h"

/* TrenchBroom takes "/// " for a token, so such a comment could not come back from a $$M. */
static bool is_plain_trivia(slice trivia)
{
    for (slice comment; (comment = trivia_take_comment(&trivia)).length;)
        if (!text_starts(comment, "//") || text_starts(comment, "/// "))
            return false;
    return true;
}

static void begin_slot_note(output *notes, const char *word, const char *slot, size_t number)
{
    put(notes, word);
    if (slot)
        note_put_word(notes, slot);
    else
        note_put_count(notes, number);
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
