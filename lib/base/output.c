/* An output's buffer, which grows in memory or is flushed to a sink, and the encodings that writers
 * share. */
#include "base/output.h"

#include "base/array.h"

#include <errno.h>

enum {
    STREAM_BYTES = 128 << 10 /* few system calls, yet within the processor's cache */
};

static void flush(output *out)
{
    if (out->length && !out->failed)
        out->failed = !out->sink->write(out->sink->context, out->bytes, out->length);
    out->length = 0;
}

void put_large(output *out, slice text)
{
    if (!out->sink) {
        put_text(out, text);
        return;
    }
    flush(out);
    out->failed = out->failed ||
                  (text.length && !out->sink->write(out->sink->context, text.bytes, text.length));
}

bool output_make_room(output *out, size_t wanted)
{
    if (out->sink) {
        flush(out);
        wanted = wanted < STREAM_BYTES ? STREAM_BYTES : wanted;
    }
    wanted += out->length;
    if (!out->failed && wanted >= out->capacity)
        out->failed = !array_grow(&out->bytes, &out->capacity, wanted, 1);
    return !out->failed;
}

void put_numbers(output *out, const double *values, size_t count)
{
    for (size_t i = 0; i < count && output_reserve(out, 1 + NUMBER_SIZE); i++) {
        char *at = out->bytes + out->length;
        *at = ' ';
        out->length = (size_t)(number_print(values[i], at + (i > 0)) - out->bytes);
    }
}

void put_vec3(output *out, mapconv_vec3 v)
{
    put_numbers(out, (double[]){v.x, v.y, v.z}, 3);
}

void put_lower_case(output *out, slice text)
{
    for (size_t i = 0; i < text.length; i++)
        put_char(out, lower_case(text.bytes[i]));
}

void put_hex(output *out, uint32_t value, int digits)
{
    while (digits--)
        put_char(out, "0123456789abcdef"[value >> 4 * digits & 15]);
}

void put_binary(output *out, uint32_t value)
{
    int digits = 4;
    while (digits < 32 && value >> digits)
        digits *= 2;
    while (digits--)
        put_char(out, value >> digits & 1 ? '1' : '0');
}

void put_json(output *out, slice text)
{
    put_char(out, '"');
    while (text.length) {
        unsigned char first = (unsigned char)text.bytes[0];
        size_t length = text_utf8_length(text);
        if (length == 2 && first == 0xc2 && (unsigned char)text.bytes[1] < 0xa0) {
            put(out, "\\u"); /* a control character that a terminal would obey */
            put_hex(out, (unsigned char)text.bytes[1], 4);
        } else if (!length || first < ' ' || first == 0x7f) {
            put(out, "\\u");
            put_hex(out, first, 4);
        } else {
            put(out, first == '"' || first == '\\' ? "\\" : "");
            put_text(out, text_head(text, length));
        }
        text = text_after(text, length ? length : 1);
    }
    put_char(out, '"');
}

void put_escaped(output *out, slice text, bool (*unsafe)(char c))
{
    for (size_t i = 0; i < text.length; i++) {
        char c = text.bytes[i];
        if (c == '%' || unsafe(c)) {
            put_char(out, '%');
            put_hex(out, (unsigned char)c, 2);
        } else {
            put_char(out, c);
        }
    }
}

void put_unescaped(output *out, slice text)
{
    for (size_t i = 0; i < text.length; i++) {
        const char *at = &text.bytes[i];
        if (*at == '%' && i + 2 < text.length && hex_value(at[1]) >= 0 && hex_value(at[2]) >= 0) {
            put_char(out, (char)(hex_value(at[1]) * 16 + hex_value(at[2])));
            i += 2;
        } else {
            put_char(out, *at);
        }
    }
}

bool output_close(output *out)
{
    if (out->sink)
        flush(out);
    bool ok = !out->failed;
    free(out->bytes);
    *out = (output){0};
    return ok;
}

static bool collect(void *context, const char *bytes, size_t length)
{
    output *out = context;
    put_text(out, (slice){bytes, length});
    if (out->failed)
        errno = ENOMEM;
    return !out->failed;
}

mapconv_sink output_as_sink(output *out)
{
    return (mapconv_sink){collect, out};
}

void put_unsigned(output *out, size_t value, size_t bytes)
{
    for (; bytes; bytes--, value >>= 8)
        put_char(out, (char)(value & 0xff));
}

void put_padded(output *out, slice text, size_t length)
{
    put_text(out, text_head(text, length));
    for (size_t i = text.length; i < length; i++)
        put_char(out, '\0');
}
