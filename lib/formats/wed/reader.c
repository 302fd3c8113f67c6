#include "formats/wed/reader.h"

mapconv_source source_here(reader *r)
{
    lexer_peek(&r->lexer);
    mapconv_place place = lexer_place(&r->lexer);
    return (mapconv_source){.line = place.line, .column = place.column};
}

bool take_comments(reader *r, mapconv_source *source)
{
    output *comments = &r->lexer.comments;
    if (!comments->length)
        return true;
    for (slice rest = output_text(comments); rest.length;) {
        slice comment = text_take_line(&rest);
        /* The model's comments are safe in any format, and TrenchBroom reads "/// " as a token. */
        put(&r->value, text_starts(comment, "/// ") ? "// " : "");
        put_text(&r->value, comment);
        put(&r->value, r->map->store->newline);
    }
    bool ok = source_rewrite(r->map, source, output_text(&r->value), (slice){0}, (slice){0});
    comments->length = r->value.length = 0;
    return ok;
}

void skip_label(reader *r)
{
    lexer *l = &r->lexer;
    lexer_peek_in_line(l);
    if (lexer_at_comment(l)) {
        slice comment = comment_at(text_between(l->at, l->end));
        l->at += is_label(comment) ? comment.length : 0;
    }
    lexer_peek(l);
}

bool read_flags(reader *r, uint32_t *flags, const char *what)
{
    lexer *l = &r->lexer;
    lexer_peek(l);
    slice word = lexer_word_ahead(l);
    if (!number_parse_binary(word, flags))
        return lexer_expected(l, "bad-flags", what);
    l->at = text_end(word);
    return true;
}

bool add_value(reader *r, const char *key)
{
    mapconv_pair pair = {.key = arena_text(map_arena(r->map), text_of(key)),
                         .value = arena_text(map_arena(r->map), output_text(&r->value)),
                         .source = {.line = r->block.line, .column = r->block.column}};
    r->value.length = 0;
    return pair.key.bytes && pair.value.bytes && array_push(&r->pairs, pair);
}

bool add_text(reader *r, const char *key, slice value)
{
    put_text(&r->value, value);
    return add_value(r, key);
}

bool add_word(reader *r, const char *key, slice word)
{
    put_word_as_value(&r->value, word);
    return add_value(r, key);
}

bool add_numbers(reader *r, const char *key, const double *numbers, size_t count)
{
    put_numbers(&r->value, numbers, count);
    return add_value(r, key);
}

bool add_skills(reader *r, const double *skills, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (skills[i] != 0 && !add_numbers(r, key_numbered("skill", i + 1).text, &skills[i], 1))
            return false;
    return true;
}

bool add_entity(reader *r, mapconv_entity entity)
{
    bool ok = map_keep(r->map, &r->pairs, entity.pairs, entity.pair_count) &&
              array_push(&r->entities, entity);
    r->pairs.count = 0;
    return ok;
}
