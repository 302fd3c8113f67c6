/* Positions, lights, models, sounds and unknown blocks, as the keys of entities. */
#include "formats/wed/reader.h"

enum {
    LONGEST_LINE = 100 /* id's qbsp stops at 127 bytes in a value */
};

static bool add_light(reader *r, const double numbers[4])
{
    bool beyond_full = numbers[0] > 100 || numbers[1] > 100 || numbers[2] > 100;
    double color[3];
    for (int i = 0; i < 3; i++)
        color[i] = number_tidy(numbers[i] * (beyond_full ? 255 : 1) / 100, 1e-12);
    bool white = color[0] == 1 && color[1] == 1 && color[2] == 1;
    return add_numbers(r, "light", &numbers[3], 1) && (white || add_numbers(r, "_color", color, 3));
}

static bool read_numbers(reader *r, const field *f)
{
    double numbers[MOST_FIELD_NUMBERS] = {0};
    bool usual = true;
    for (size_t i = 0; i < f->count; i++) {
        if (!lexer_number(&r->lexer, &numbers[i], f->key))
            return false;
        usual = usual && numbers[i] == f->usual;
    }
    if (f->kind == FIELD_LIGHT)
        return add_light(r, numbers);
    if (f->kind == FIELD_SKILLS)
        return add_skills(r, numbers, f->count);
    if (f->kind == FIELD_ANGLES)
        return usual || add_numbers(r, f->key, (double[]){-numbers[1], numbers[0], numbers[2]}, 3);
    return usual || add_numbers(r, f->key, numbers, f->count);
}

static bool read_field(reader *r, const field *f)
{
    bool absent = f->optional && at_closing_brace(&r->lexer);
    if (f->kind == FIELD_WORD) {
        slice word;
        return absent || (lexer_word(&r->lexer, &word, "a name") &&
                          ((text_is(word, NO_NAME) && !f->optional) || add_word(r, f->key, word)));
    }
    if (f->kind != FIELD_FLAGS)
        return read_numbers(r, f);
    uint32_t flags = 0;
    if (absent)
        return add_text(r, f->key, text_of(NO_FLAGS));
    if (!read_flags(r, &flags, "flags, as 1 to 32 binary digits"))
        return false;
    if (flags)
        put_binary(&r->value, flags);
    return !flags || add_value(r, f->key);
}

bool read_record(reader *r, const record_type *type)
{
    if (!add_text(r, "classname", text_of(type->classname)))
        return false;
    for (const field *f = type->fields; f->key; f++)
        if (!read_field(r, f))
            return false;
    mapconv_pair *last = &r->pairs.items[r->pairs.count - 1];
    if (type->type == BLOCK_POSITION && text_is(last->value, PLAYER_START)) {
        r->pairs.items[0].value = last->value;
        r->pairs.count--;
    }
    return type->type != BLOCK_SHORT_MODEL || add_text(r, KEY_SHORT_RECORD, text_of("1"));
}

static bool end_line(reader *r)
{
    return !r->value.length || add_value(r, key_numbered("line", r->pairs.count).text);
}

bool read_unknown(reader *r)
{
    lexer *l = &r->lexer;
    if (!add_text(r, "classname", text_of(CLASS_UNKNOWN)))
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
        if ((l->line != line || r->value.length + word.length > LONGEST_LINE) && !end_line(r))
            return false;
        line = l->line;
        put(&r->value, r->value.length ? " " : "");
        put_word_as_value(&r->value, word);
    }
}
