/* Finds the ends of a .map's quoted strings and texture names, and tests which text can be written
 * as one. */
#include "formats/map/tokens.h"

const lexicon map_tokens = {0};

static bool line_ends_at(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    return at == end || is_line_end(*at);
}

/* With `escapes`, \" closes a string only at the end of its line. Returns the closing quote, or
 * `end`. */
static const char *closing_quote(const char *at, const char *end, bool escapes)
{
    for (; at < end && *at != '"'; at++)
        if (escapes && *at == '\\' && at + 1 < end &&
            (at[1] == '\\' || (at[1] == '"' && !line_ends_at(at + 2, end))))
            at++;
    return at;
}

bool reads_as_strings(slice line, bool escapes)
{
    while ((line = text_trimmed(line)).length &&
           (*line.bytes == '"' || *line.bytes == '}' || *line.bytes == '{')) {
        const char *last = *line.bytes == '"'
                               ? closing_quote(line.bytes + 1, text_end(line), escapes)
                               : line.bytes;
        if (last == text_end(line))
            return false;
        line = text_between(last + 1, text_end(line));
    }
    return !line.length || text_starts_among(line, "// /* ; # (");
}

/* In some maps \" is an escape, and in others a path ends in a backslash. The quote closes the
 * string if its line can be read only that way. */
const char *string_end(slice text)
{
    const char *plain = closing_quote(text.bytes + 1, text_end(text), false);
    if (plain[-1] != '\\')
        return plain;
    slice near = text_head(text, LONGEST_LINE_AHEAD);
    slice line = text_take_line(&near);
    bool is_whole = line.length < LONGEST_LINE_AHEAD && plain < text_end(line);
    return is_whole && !reads_as_strings(line, true) && reads_as_strings(line, false)
               ? plain
               : closing_quote(text.bytes + 1, text_end(text), true);
}

bool lex_string(lexer *l, slice *string, const char *what)
{
    if (lexer_peek(l) != '"')
        return lexer_expected(l, "syntax", what);
    *string = text_between(l->at + 1, string_end(text_between(l->at, l->end)));
    if (!lexer_check_length(l, *string))
        return false;
    if (text_end(*string) == l->end)
        return report_fail(l->report, lexer_place(l), "cut-short",
                           "expected a quote to close this text, found end of file");
    lexer_advance(l, text_end(*string) + 1);
    return true;
}

bool lex_name(lexer *l, slice *name)
{
    /* Where a texture is due, # and ; begin a name and not a comment. */
    char first = lexer_peek_in_line(l);
    if (first != '#' && first != ';')
        first = lexer_peek(l);
    if (first != '"') {
        *name = lexer_word_ahead(l);
        if (!name->length || text_starts(*name, "/*")) /* a comment that is never closed */
            return lexer_expected(l, "syntax", "a texture name");
    } else {
        *name = (slice){l->at + 1, strcspn(l->at + 1, "\"\r\n")};
        if (*text_end(*name) != '"')
            return report_fail(l->report, lexer_place(l), "syntax",
                               "expected a quote to close this texture name, found the end of the "
                               "line");
    }
    if (!lexer_check_length(l, *name))
        return false;
    l->at = text_end(*name) + (first == '"');
    return true;
}

bool fits_in_quotes(slice text, bool ends_line)
{
    if (!text.length)
        return true;
    const char *end = text_end(text);
    for (const char *at = text.bytes; at < end; at++) {
        if (*at == '"')
            return false;
        if (*at != '\\')
            continue;
        if (at + 1 == end)
            return ends_line;
        /* What follows the text is its closing quote, so only a line end within it counts. */
        slice rest = text_after(text_between(at + 1, end), 1);
        size_t blanks = 0;
        while (at[1] == '"' && blanks < rest.length && is_blank(rest.bytes[blanks]))
            if (is_line_end(rest.bytes[blanks++]))
                return false;
        at += at[1] == '"' || at[1] == '\\';
    }
    return true;
}

bool name_can_stand_bare(slice name)
{
    slice rest = name;
    return name.length && text_take_word(&rest).length == name.length && name.bytes[0] != '"' &&
           !text_starts(name, "//") && !text_starts(name, "/*");
}

bool name_needs_quotes(slice name)
{
    return !name_can_stand_bare(name) || strchr("#(", name.bytes[0]) || text_has_any(name, ";") ||
           text_contains_like(name, NO_BREAK_SPACE);
}

bool name_fits(slice name)
{
    bool has_nul = text_find(name, '\0');
    return (name_can_stand_bare(name) && !text_contains_like(name, NO_BREAK_SPACE)) ||
           (!has_nul && !text_has_any(name, "\"\r\n"));
}

bool is_not_a_number(slice word)
{
    return text_contains_like(word, "nan") || text_contains_like(word, "inf") ||
           text_contains_like(word, "#ind");
}

bool is_keyword(slice text)
{
    return text_starts_like(text, "brushDef") || text_starts_like(text, "patchDef");
}

bool at_brush(lexer *l)
{
    if (lexer_peek(l) != '{')
        return false;
    slice content = lexer_peek_past(l, l->at + 1);
    return text_starts(content, "(") || is_keyword(content);
}
