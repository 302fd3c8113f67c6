/* Positions, lights, models, sounds and unknown blocks, as the keys of entities. */
#include "formats/wed/reader.h"

enum {
    LONGEST_LINE = 100 /* id's qbsp stops at 127 bytes in a value */
};

static bool read_field(lexer *l, const field *f, field_value *v)
{
    bool absent = f->optional && at_closing_brace(l);
    if (f->kind == FIELD_WORD)
        return absent || lexer_word(l, &v->word, "a name");
    if (f->kind != FIELD_FLAGS)
        return lexer_numbers(l, v->numbers, f->count, f->key);
    v->lacks_flags = absent;
    return absent || read_flags(l, &v->flags, "flags, as 1 to 32 binary digits");
}

bool read_record(reader *r, const record_type *type)
{
    record read = record_of(type->type);
    for (size_t i = 0; type->fields[i].key; i++)
        if (!read_field(&r->lexer, &type->fields[i], &read.values[i]))
            return false;
    return add_record(&r->builder, &read);
}

static bool end_line(reader *r)
{
    return !r->builder.value.length ||
           add_value(&r->builder, key_numbered("line", r->builder.base.pairs.count).text);
}

bool read_unknown(reader *r)
{
    lexer *l = &r->lexer;
    if (!add_text(&r->builder, "classname", text_of(CLASS_UNKNOWN)))
        return false;
    uint32_t line = l->line;
    for (size_t depth = 0;;) {
        slice word;
        if (at_closing_brace(l) && !depth)
            return end_line(r);
        if (!lexer_word(l, &word, "'}' to end the block"))
            return false;
        depth += text_is(word, "{");
        depth -= text_is(word, "}");
        if ((l->line != line || r->builder.value.length + word.length > LONGEST_LINE) &&
            !end_line(r))
            return false;
        line = l->line;
        put(&r->builder.value, r->builder.value.length ? " " : "");
        put_word_as_value(&r->builder.value, word);
    }
}
