/* The elements and word classes that every grammar has, and the usual layout of any element. */
#include "formats/text/grammar.h"

#include "model/trivia.h"

static word_fit fit_number(slice word, bool quoted)
{
    (void)quoted;
    char text[MAPCONV_MAX_NUMBER_BYTES + 1];
    if (word.length >= sizeof text)
        return WORD_UNFIT;
    memcpy(text, word.bytes, word.length);
    text[word.length] = '\0';
    char point = text_has_any(word, ",") ? ',' : '.';
    return number_scan(text, point, &(double){0}) == text + word.length ? WORD_FITS : WORD_UNFIT;
}

static word_fit fit_comment(slice word, bool quoted)
{
    (void)quoted;
    return is_one_comment(word) ? WORD_FITS : WORD_UNFIT;
}

const word_class number_words = {"a number", true, fit_number};
const word_class comment_words = {"one comment, with its marks", false, fit_comment};

const element map_element = {.name = "map", .opening = "", .ending = "", .closing = "|"};

const element comment_element = {
    .name = "comment", .opening = "|", .ending = "", .attributes = {{"text", &comment_words, "_"}}};

void put_usual_layout(output *out, const element *e, const word_counts counts, size_t index)
{
    put(out, e->to_a_line && index % e->to_a_line ? "   " : e->opening);
    for (size_t i = 0; e->attributes[i].name; i++) {
        const attribute *a = &e->attributes[i];
        if (a->numbered) {
            put_count(out, counts[i]);
            put_char(out, ' ');
        }
        for (size_t left = a->repeats ? counts[i] : counts[i] > 0; left; left--)
            put(out, a->layout);
    }
    put(out, e->ending);
}

void put_usual_closing(output *out, const element *e, const word_counts counts)
{
    for (size_t i = 0; e->attributes[i].name; i++)
        if (counts[i] && e->attributes[i].closing)
            put(out, e->attributes[i].closing);
    put(out, e->closing);
}

size_t count_words_in_layout(slice layout)
{
    size_t count = 0;
    for (size_t i = 0; i < layout.length; i++)
        count += layout.bytes[i] == '_';
    return count;
}

/* XML has no place for most control characters, nor for U+FFFE and U+FFFF. */
static size_t readable_length(slice text)
{
    const unsigned char *bytes = (const unsigned char *)text.bytes;
    if (bytes[0] < 0x80)
        return bytes[0] >= ' ' && bytes[0] != 0x7f && bytes[0] != '%';
    size_t length = text_utf8_length(text);
    bool control = length == 2 && bytes[0] == 0xc2 && bytes[1] <= 0xa0;
    bool special = length == 3 && bytes[0] == 0xef && bytes[1] == 0xbf && bytes[2] >= 0xbe;
    return control || special || text_starts(text, BYTE_ORDER_MARK) ? 0 : length;
}

void put_archive_escaped(output *out, slice text, const char *also)
{
    while (text.length) {
        size_t length = *also && strchr(also, text.bytes[0]) ? 0 : readable_length(text);
        if (length == 1) {
            put_char(out, text.bytes[0]);
        } else if (length) {
            put_text(out, text_head(text, length));
        } else {
            put_char(out, '%');
            put_hex(out, (unsigned char)text.bytes[0], 2);
        }
        text = text_after(text, length ? length : 1);
    }
}
