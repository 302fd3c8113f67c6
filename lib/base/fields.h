/* Reading the little-endian fields of a binary file.
 *
 * A failure sticks, and later calls give zero or null text, so a reader checks once, at the end. */
#ifndef BASE_FIELDS_H
#define BASE_FIELDS_H

#include "base/text.h"

typedef struct fields {
    slice rest;
    bool failed;
} fields;

/* Lengths and offsets are wide enough that the product of two fields does not wrap. */
static inline slice fields_bytes(fields *f, uint64_t length)
{
    f->failed |= length > f->rest.length;
    if (f->failed)
        return (slice){0};
    slice taken = text_head(f->rest, (size_t)length);
    f->rest = text_after(f->rest, taken.length);
    return taken;
}

static inline void fields_skip(fields *f, uint64_t length)
{
    fields_bytes(f, length);
}

static inline fields fields_at(slice whole, uint64_t offset)
{
    fields f = {whole};
    fields_skip(&f, offset);
    return f;
}

/* Reads a field of up to four bytes. */
static inline uint32_t fields_unsigned(fields *f, size_t length)
{
    slice taken = fields_bytes(f, length);
    uint32_t value = 0;
    for (size_t i = 0; i < taken.length; i++)
        value |= (uint32_t)(uint8_t)taken.bytes[i] << 8 * i;
    return value;
}

static inline uint8_t fields_u8(fields *f)
{
    return (uint8_t)fields_unsigned(f, sizeof(uint8_t));
}

static inline uint16_t fields_u16(fields *f)
{
    return (uint16_t)fields_unsigned(f, sizeof(uint16_t));
}

static inline uint32_t fields_u32(fields *f)
{
    return fields_unsigned(f, sizeof(uint32_t));
}

static inline float fields_float(fields *f)
{
    uint32_t bits = fields_u32(f);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double fields_double(fields *f)
{
    uint64_t bits = fields_u32(f);
    double value;
    bits |= (uint64_t)fields_u32(f) << 32;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The bytes before the first NUL, if there is one. */
static inline slice before_nul(slice text)
{
    const char *end = text_find(text, '\0');
    return end ? text_between(text.bytes, end) : text;
}

#endif
