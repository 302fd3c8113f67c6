/* The tokens that only a .map has: quoted strings and texture names. */
#ifndef FORMATS_MAP_TOKENS_H
#define FORMATS_MAP_TOKENS_H

#include "formats/text/lexer.h"

extern const lexicon map_tokens;

enum {
    /* The most bytes of a line that are searched for what a token means. */
    LONGEST_LINE_AHEAD = 4096
};

/* The quote that closes the string that the text starts with, or else the end of the text. */
const char *string_end(slice text);

/* Whether the rest of a line is whole strings and braces, before any comment or face. */
bool reads_as_strings(slice line, bool escapes);

/* Whether a quote inside or at the end of a string stands as the start of a quotation does: after a
 * blank, a bracket or another quote, and right before a word. */
static inline bool opens_quotation(const char *quote)
{
    return !is_blank(quote[1]) && quote[1] != '"' && strchr(" \t([\"", quote[-1]);
}

/* lex_string and lex_name take the next token, and give it without its quotes. */
bool lex_string(lexer *l, slice *string, const char *what);
bool lex_name(lexer *l, slice *name);

/* Whether the text, between quotes, reads back as itself. A value is the last thing on its line. */
bool fits_in_quotes(slice text, bool ends_line);

/* Whether mapconv would read a texture's name back without quotes, and whether other tools need
 * quotes around it. */
bool name_can_stand_bare(slice name);
bool name_needs_quotes(slice name);

/* No tool applies a Valve face's rotation, so editors get away with "nan" and "-1.#IND" there. */
bool is_not_a_number(slice word);

/* Whether a texture's name can be written at all. */
bool name_fits(slice name);

/* Whether the text starts with brushDef or patchDef. */
bool is_keyword(slice text);

/* Whether the brace that is next opens a brush or a patch, not an entity. */
bool at_brush(lexer *l);

#endif
