/* Skips blanks and comments, collects notes, and reads words and numbers, with the line and the
 * column of each error. */
#include "formats/text/lexer.h"

slice without_byte_order_mark(slice text)
{
    return text_after(text, text_starts(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
}

lexer lexer_start(slice text, const lexicon *kind, mapconv_report *report)
{
    text = without_byte_order_mark(text);
    return (lexer){.at = text.bytes,
                   .end = text_end(text),
                   .line_start = text.bytes,
                   .line = 1,
                   .lexicon = *kind,
                   .report = report};
}

bool lexer_finish(lexer *l)
{
    bool comments_ok = output_close(&l->comments);
    return output_close(&l->notes) && comments_ok;
}

mapconv_place lexer_place(const lexer *l)
{
    mapconv_place place = l->within;
    place.line = l->line;
    place.column = (uint32_t)(l->at - l->line_start) + 1;
    return place;
}

static inline void step(lexer *l)
{
    char c = *l->at++;
    if (c == '\n' || (c == '\r' && *l->at != '\n')) {
        l->line++;
        l->line_start = l->at;
    }
}

void lexer_advance(lexer *l, const char *to)
{
    while (l->at < to)
        step(l);
}

static bool starts_comment(const lexer *l, const char *at)
{
    if (at[0] == '/')
        return at[1] == '/' || (at[1] == '*' && !l->lexicon.slashes_only);
    return (at[0] == ';' || at[0] == '#') && !l->lexicon.slashes_only;
}

bool lexer_at_comment(const lexer *l)
{
    return starts_comment(l, l->at);
}

static bool at_no_break_space(const lexer *l, const char *at)
{
    return l->lexicon.no_break_blanks && at[0] == NO_BREAK_SPACE[0] && at[1] == NO_BREAK_SPACE[1];
}

slice lexer_peek_past(const lexer *l, const char *at)
{
    for (;;) {
        while (at < l->end && (is_blank(*at) || at_no_break_space(l, at)))
            at += is_blank(*at) ? 1 : strlen(NO_BREAK_SPACE);
        if (!starts_comment(l, at))
            return text_between(at, l->end);
        at = text_end(comment_at(text_between(at, l->end)));
    }
}

slice from_first_token(slice text, const lexicon *kind)
{
    lexer l = lexer_start(text, kind, NULL);
    return lexer_peek_past(&l, l.at);
}

/* An unclosed block comment is left standing, so that the error is reported where it begins. */
static bool skip_comment(lexer *l)
{
    slice comment = comment_at(text_between(l->at, l->end));
    bool block = text_starts(comment, "/*");
    if (block && (comment.length < 4 || !text_ends_like(comment, "*/")))
        return false;
    if (comment_is_note(comment)) {
        collect_note(&l->notes, comment);
        l->has_notes = true;
        l->unfit_to_copy = true;
    } else {
        put_text(&l->comments, comment);
        put_char(&l->comments, '\n');
    }
    if (block)
        lexer_advance(l, text_end(comment));
    l->at = text_end(comment);
    return true;
}

void lexer_skip_any(lexer *l)
{
    while (l->at < l->end) {
        if (is_blank(*l->at))
            step(l);
        else if (at_no_break_space(l, l->at))
            l->at += strlen(NO_BREAK_SPACE);
        else if (!lexer_at_comment(l) || !skip_comment(l))
            return;
    }
}

slice lexer_word_ahead(const lexer *l)
{
    const char *end = l->at;
    if (!l->lexicon.slashes_only)
        while (!is_blank(*end))
            end++;
    else
        while (!is_blank(*end) && !at_no_break_space(l, end) && (end[0] != '/' || end[1] != '/'))
            end++;
    return text_between(l->at, end);
}

bool lexer_expected(lexer *l, const char *code, const char *what)
{
    if (lexer_at_end(l) || (starts_number(*l->at) && text_end(lexer_word_ahead(l)) == l->end))
        return report_fail(l->report, lexer_place(l), "cut-short",
                           "expected %s, found end of file; it may have been cut short", what);
    if (lexer_at_comment(l))
        return report_fail(l->report, lexer_place(l), "cut-short",
                           "expected '*/' to close this comment, found end of file");
    return report_fail(l->report, lexer_place(l), code, "expected %s, found '%s'", what,
                       SHOWN(lexer_word_ahead(l)));
}

bool lexer_check_length(lexer *l, slice token)
{
    return token.length <= MAPCONV_MAX_TOKEN_BYTES ||
           report_fail(l->report, lexer_place(l), "too-large",
                       "this text is over the limit of %d bytes", MAPCONV_MAX_TOKEN_BYTES);
}

bool lexer_word(lexer *l, slice *word, const char *what)
{
    lexer_peek(l);
    *word = lexer_word_ahead(l);
    if (!word->length)
        return lexer_expected(l, "syntax", what);
    if (!lexer_check_length(l, *word))
        return false;
    l->at = text_end(*word);
    return true;
}

bool lexer_accept_word(lexer *l, const char *word)
{
    lexer_peek(l);
    slice rest = text_between(l->at, l->end);
    size_t length = strlen(word);
    if (!text_starts_like(rest, word) || !(is_blank(l->at[length]) || strchr("{/", l->at[length])))
        return false;
    l->at += length;
    return true;
}

static bool ends_number(const lexer *l, const char *end)
{
    return end && (is_blank(*end) || strchr("()[]{}/;#:", *end) || at_no_break_space(l, end));
}

static bool fail_number(lexer *l, const char *what)
{
    char expected[128];
    snprintf(expected, sizeof expected, "a number for %s", what);
    slice word = lexer_word_ahead(l);
    if (word.length && strspn(word.bytes, "0123456789+-.eE") == word.length && word.length > 3 &&
        !number_scan(l->at, '.', &(double){0}))
        snprintf(expected, sizeof expected, "a number for %s, up to 1e38 and %d characters", what,
                 MAPCONV_MAX_NUMBER_BYTES);
    return lexer_expected(l, "bad-number", expected);
}

bool lexer_number(lexer *l, double *value, const char *what)
{
    lexer_peek(l);
    const char *end = number_scan(l->at, '.', value);
    if (!ends_number(l, end)) {
        end = number_scan(l->at, ',', value);
        /* "1, 2" is a list, not a fraction. */
        if (!ends_number(l, end) || end[-1] == ',')
            return fail_number(l, what);
        report_case(l->report, MAPCONV_WARNING, lexer_place(l), "decimal-comma",
                    "'%s' has a decimal comma, which other tools misread; a conversion to another "
                    "format writes a point",
                    SHOWN(text_between(l->at, end)));
        l->unfit_to_copy = true;
    }
    l->at = end;
    return true;
}

bool lexer_count(lexer *l, size_t *count, size_t least, size_t most, const char *what)
{
    double value;
    lexer_peek(l);
    const char *start = l->at;
    if (!lexer_number(l, &value, what))
        return false;
    if (number_is_whole(value) && value >= (double)least && value <= (double)most) {
        *count = (size_t)value;
        return true;
    }
    char expected[128];
    snprintf(expected, sizeof expected, "a whole number from %zu to %zu for %s", least, most, what);
    l->at = start;
    return lexer_expected(l, "bad-count", expected);
}

bool lexer_take_notes(lexer *l, mapconv_map *map, size_t mark, const char **notes)
{
    if (l->notes.length <= mark)
        return true;
    *notes = arena_text(map_arena(map), text_after(output_text(&l->notes), mark)).bytes;
    l->notes.length = mark;
    return *notes != NULL;
}
