#include "formats/wed/reader.h"

bool take_comments(reader *r, mapconv_source *source)
{
    output *comments = &r->lexer.comments;
    if (!comments->length)
        return true;
    for (slice rest = output_text(comments); rest.length;) {
        slice comment = text_take_line(&rest);
        /* The model's comments are safe in any format, and TrenchBroom reads "/// " as a token. */
        put(&r->builder.value, text_starts(comment, "/// ") ? "// " : "");
        put_text(&r->builder.value, comment);
        put(&r->builder.value, r->builder.base.map->store->newline);
    }
    bool ok = source_rewrite(r->builder.base.map, source, output_text(&r->builder.value),
                             (slice){0}, (slice){0});
    comments->length = r->builder.value.length = 0;
    return ok;
}

/* Whether WED or mapconv would write this comment anyway. */
static bool is_label(slice comment)
{
    slice word = text_trimmed(text_after(comment, strlen("//")));
    for (block_type type = 0; type <= BLOCK_MODEL; type++)
        if (record_of_type(type) && text_is(word, record_of_type(type)->label))
            return true;
    return text_is(word, "level") || text_is(word, "sun") || text_is(word, "path") ||
           number_parse(word, &(double){0});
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
