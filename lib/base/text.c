/* Comparing, splitting and escaping byte strings, without the C library's locale. */
#include "base/text.h"

#include <stdio.h>

bool text_like(slice a, slice b)
{
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++)
        if (lower_case(a.bytes[i]) != lower_case(b.bytes[i]))
            return false;
    return true;
}

bool text_starts_like(slice text, const char *prefix)
{
    for (size_t i = 0; prefix[i]; i++)
        if (i == text.length || lower_case(text.bytes[i]) != lower_case(prefix[i]))
            return false;
    return true;
}

bool text_ends_like(slice text, const char *suffix)
{
    size_t length = strlen(suffix);
    return text.length >= length &&
           text_starts_like(text_after(text, text.length - length), suffix);
}

bool text_contains_like(slice text, const char *part)
{
    for (size_t i = 0; i < text.length; i++)
        if (text_starts_like(text_after(text, i), part))
            return true;
    return false;
}

static bool is_among(slice text, const char *words, bool whole)
{
    for (slice rest = text_of(words), word; (word = text_take_word(&rest)).length;)
        if (text_like(whole ? text : text_head(text, word.length), word))
            return true;
    return false;
}

bool text_is_among(slice text, const char *words)
{
    return is_among(text, words, true);
}

bool text_starts_among(slice text, const char *words)
{
    return is_among(text, words, false);
}

bool text_has_any(slice text, const char *set)
{
    for (; text.length && *set; set++)
        if (text_find(text, *set))
            return true;
    return false;
}

slice without_ending(slice text, const char *ending)
{
    return text_head(text, text.length - (text_ends_like(text, ending) ? strlen(ending) : 0));
}

slice text_last_part(slice text)
{
    size_t start = text.length;
    while (start && text.bytes[start - 1] != '/' && text.bytes[start - 1] != '\\')
        start--;
    return text_after(text, start);
}

static slice without_leading_blanks(slice text)
{
    while (text.length && is_blank(text.bytes[0]))
        text = text_after(text, 1);
    return text;
}

slice text_trimmed(slice text)
{
    while (text.length && is_blank(text.bytes[text.length - 1]))
        text.length--;
    return without_leading_blanks(text);
}

slice text_take_word(slice *text)
{
    slice rest = without_leading_blanks(*text);
    size_t length = 0;
    while (length < rest.length && !is_blank(rest.bytes[length]))
        length++;
    *text = text_after(rest, length);
    return text_head(rest, length);
}

slice text_take_listed(slice *list)
{
    const char *semicolon = text_find(*list, ';');
    slice item = semicolon ? text_between(list->bytes, semicolon) : *list;
    *list = text_after(*list, item.length + (semicolon != NULL));
    return text_trimmed(item);
}

slice text_take_line(slice *text)
{
    size_t length = 0;
    while (length < text->length && !is_line_end(text->bytes[length]))
        length++;
    slice line = text_head(*text, length);
    slice rest = text_after(*text, length);
    *text = text_after(rest, text_starts(rest, "\r\n") ? 2 : text_head(rest, 1).length);
    return line;
}

size_t text_utf8_length(slice text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text.bytes;
    if (!text.length || bytes[0] < 0x80)
        return text.length ? 1 : 0;
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || text.length < length)
        return 0;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < least[length] || code > 0x10ffff || surrogate ? 0 : length;
}

int hex_value(char c)
{
    char lower = lower_case(c);
    if (is_digit(c))
        return c - '0';
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/* Terminals obey both ASCII's control characters and the ones from U+0080 to U+009F. */
static size_t printable_length(slice text)
{
    const unsigned char *bytes = (const unsigned char *)text.bytes;
    size_t length = text_utf8_length(text);
    bool control =
        bytes[0] < ' ' || bytes[0] == 0x7f || (length == 2 && bytes[0] == 0xc2 && bytes[1] < 0xa0);
    return control ? 0 : length;
}

char *mapconv_printable(slice text, char *out, size_t size)
{
    size_t used = 0;
    while (text.length && used + sizeof "\\xNN..." <= size) {
        size_t length = printable_length(text);
        if (length)
            memcpy(out + used, text.bytes, length);
        else
            snprintf(out + used, size - used, "\\x%02x", (unsigned char)text.bytes[0]);
        used += length ? length : 4;
        text = text_after(text, length ? length : 1);
    }
    snprintf(out + used, size - used, "%s", text.length ? "..." : "");
    return out;
}

slice stem_of(slice name)
{
    name = without_ending(name, ".gz");
    size_t dot = name.length;
    while (dot && name.bytes[dot - 1] != '.')
        dot--;
    return text_head(name, dot ? dot - 1 : name.length);
}
