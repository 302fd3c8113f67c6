/* Byte strings. Map text is never decoded, and letter case means ASCII's in every locale. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "mapconv.h"

#include <string.h>

typedef mapconv_text slice;

#define BYTE_ORDER_MARK "\xef\xbb\xbf" /* UTF-8's */

static inline slice text_of(const char *string)
{
    return (slice){string, strlen(string)};
}

/* A variable's own bytes, as the key of a table. */
#define BYTES_OF(variable) ((slice){(const char *)&(variable), sizeof(variable)})

static inline slice text_between(const char *start, const char *end)
{
    return (slice){start, (size_t)(end - start)};
}

/* The address after the last byte. The text must not be the null text of a missing value. */
static inline const char *text_end(slice text)
{
    return text.bytes + text.length;
}

static inline slice text_after(slice text, size_t skipped)
{
    return skipped ? (slice){text.bytes + skipped, text.length - skipped} : text;
}

static inline slice text_head(slice text, size_t most)
{
    return (slice){text.bytes, text.length < most ? text.length : most};
}

static inline bool text_equal(slice a, slice b)
{
    return a.length == b.length && (!a.length || memcmp(a.bytes, b.bytes, a.length) == 0);
}

/* Where the byte first is in the text; NULL if it is not there. */
static inline const char *text_find(slice text, char byte)
{
    return text.length ? memchr(text.bytes, byte, text.length) : NULL;
}

static inline bool text_is(slice text, const char *string)
{
    return text_equal(text, text_of(string));
}

static inline bool text_starts(slice text, const char *prefix)
{
    return text_is(text_head(text, strlen(prefix)), prefix);
}

static inline bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

/* As in id's tools, every control byte separates tokens. */
static inline bool is_blank(char c)
{
    return (unsigned char)c <= ' ';
}

static inline bool is_digit(char c)
{
    return (unsigned char)(c - '0') < 10;
}

static inline char lower_case(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

/* The "like" functions ignore letter case. */
bool text_like(slice a, slice b);
bool text_starts_like(slice text, const char *prefix);
bool text_ends_like(slice text, const char *suffix);
bool text_contains_like(slice text, const char *part);

/* Whether the text is one of the words of a list, which has blanks between them; or starts with
 * one. */
bool text_is_among(slice text, const char *words);
bool text_starts_among(slice text, const char *words);

/* Whether any of the bytes of `set` occurs. */
bool text_has_any(slice text, const char *set);

/* The text, less that ending if it has it in any letter case. */
slice without_ending(slice text, const char *ending);

/* What follows the last slash or backslash. */
slice text_last_part(slice text);

/* A file's name without its extension, and without any .gz after that. */
slice stem_of(slice name);

slice text_trimmed(slice text);

/* Takes the first word, or line, off the text. A line comes without its end. */
slice text_take_word(slice *text);
slice text_take_line(slice *text);

/* Takes the first item off a list that has semicolons between its items. */
slice text_take_listed(slice *list);

/* The length of the well-formed UTF-8 character that starts the text, or 0. Only output that must
 * be Unicode needs this. */
size_t text_utf8_length(slice text);

/* The value of a hexadecimal digit, or -1. */
int hex_value(char c);

/* Map text, cut short and made safe, for a "%s" in a message. */
enum {
    SHOWN_SIZE = 64,
    SHOWN_PATH_BYTES = 512,
};
#define SHOWN(text) mapconv_printable((text), (char[SHOWN_SIZE]){0}, SHOWN_SIZE)
#define SHOWN_PATH(path)                                                                           \
    mapconv_printable(text_of(path), (char[SHOWN_PATH_BYTES]){0}, SHOWN_PATH_BYTES)

#endif
