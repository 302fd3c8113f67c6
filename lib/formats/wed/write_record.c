/* Entities as positions, lights, models, sounds and unknown blocks. */
#include "formats/wed/writer.h"

void begin_record(writer *w, const mapconv_entity *entity, const char *label)
{
    if (entity)
        put_comment_lines(&w->out, source_lead(&entity->open), "", w->newline);
    put(&w->out, *label ? "{ //" : "{");
    put(&w->out, label);
    put(&w->out, w->newline);
    put_notes(&w->out, entity ? entity->notes : NULL, "\t", w->newline);
    put_char(&w->out, '\t');
}

void end_record(writer *w)
{
    next_line(w, "}");
    next_line(w, "");
}

/* Braces stand only where they pair up, so that the keys cannot end the block. */
static void put_unknown_line(writer *w, slice line, size_t *depth)
{
    for (slice word; (word = text_take_word(&line)).length;) {
        if (text_is(word, "{") || (text_is(word, "}") && *depth)) {
            *depth = text_is(word, "{") ? *depth + 1 : *depth - 1;
            put_text(&w->out, word);
        } else {
            put_value_as_word(&w->out, word);
        }
        put(&w->out, text_trimmed(line).length ? " " : "");
    }
}

static void write_unknown(writer *w, const mapconv_entity *entity)
{
    size_t depth = 0;
    size_t lines = 0;
    begin_record(w, entity, "");
    for (size_t i = 0; i < entity->pair_count; i++) {
        if (!text_starts(entity->pairs[i].key, "line"))
            continue;
        if (lines++)
            next_line(w, "\t");
        put_unknown_line(w, entity->pairs[i].value, &depth);
    }
    while (depth--)
        put(&w->out, " }");
    end_record(w);
}

void write_record(writer *w, const mapconv_entity *entity)
{
    if (entity_is(entity, CLASS_UNKNOWN)) {
        write_unknown(w, entity);
        return;
    }
    const record_type *record = record_for(entity);
    begin_record(w, entity, record->label);
    put_count(&w->out, record->type);
    for (const field *f = record->fields; f->key && field_is_needed(entity, f); f++) {
        if (f->joined)
            put_char(&w->out, ' ');
        else
            next_line(w, "\t");
        size_t path = f->kind == FIELD_PATH && entity_has(entity, KEY_PATH)
                          ? table_get(&w->path_numbers, mapconv_value(entity, KEY_PATH))
                          : 0;
        if (path)
            put_count(&w->out, path);
        else
            put_field(&w->out, entity, f);
    }
    end_record(w);
}
