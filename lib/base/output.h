/* Text that is being built: in memory, or on its way to a sink.
 *
 * A failure sticks, and later calls do nothing, so a writer checks once, at the end. */
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include "base/number.h"

/* Zero an output to collect text in memory, or set `sink` to stream the text. */
typedef struct output {
    const mapconv_sink *sink;
    char *bytes;
    size_t length, capacity;
    bool failed;
} output;

/* Flushes or grows, so that `wanted` more bytes fit. */
bool output_make_room(output *out, size_t wanted);

static inline bool output_reserve(output *out, size_t wanted)
{
    return wanted < out->capacity - out->length || output_make_room(out, wanted);
}

static inline void put_text(output *out, slice text)
{
    if (text.length && output_reserve(out, text.length)) {
        memcpy(out->bytes + out->length, text.bytes, text.length);
        out->length += text.length;
    }
}

/* Puts text as put_text does, but hands it to a sink without a copy. */
void put_large(output *out, slice text);

static inline void put(output *out, const char *string)
{
    put_text(out, text_of(string));
}

static inline void put_char(output *out, char c)
{
    if (output_reserve(out, 1))
        out->bytes[out->length++] = c;
}

static inline void put_number(output *out, double value)
{
    if (output_reserve(out, NUMBER_SIZE))
        out->length = (size_t)(number_print(value, out->bytes + out->length) - out->bytes);
}

static inline void put_count(output *out, size_t count)
{
    put_number(out, (double)count);
}

/* Puts numbers with one blank between each two. */
void put_numbers(output *out, const double *values, size_t count);
void put_vec3(output *out, mapconv_vec3 v);

/* Puts text in lower case, as for a key by which names match in any letter case. */
void put_lower_case(output *out, slice text);

void put_hex(output *out, uint32_t value, int digits);

/* Puts a little-endian field of up to four bytes. */
void put_unsigned(output *out, size_t value, size_t bytes);

/* Puts text that is cut, or padded with zeros, to that length. */
void put_padded(output *out, slice text, size_t length);

/* Puts binary digits, padded to 4, 8, 16 or 32 as WED pads them. */
void put_binary(output *out, uint32_t value);

/* Puts a JSON string. A byte that is not UTF-8 becomes the Latin-1 character of that number. */
void put_json(output *out, slice text);

/* put_escaped writes '%' and each byte that `unsafe` picks as %XX, and put_unescaped undoes
 * that. */
void put_escaped(output *out, slice text, bool (*unsafe)(char c));
void put_unescaped(output *out, slice text);

/* The text that has been collected, which moves when more is put. */
static inline slice output_text(const output *out)
{
    return (slice){out->length ? out->bytes : "", out->length};
}

/* Sends what is left to the sink, if there is one, and frees the buffer. Returns whether all went
 * well. */
bool output_close(output *out);

/* A sink that collects into `out`. */
mapconv_sink output_as_sink(output *out);

#endif
