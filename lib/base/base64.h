/* Base64, by RFC 4648. */
#ifndef BASE_BASE64_H
#define BASE_BASE64_H

#include "base/output.h"

/* Writes one unbroken word, with no padding. */
void put_base64(output *out, slice bytes);

/* The bits that do not yet make a byte. Zero the struct to start. */
typedef struct base64_reader {
    uint32_t bits, bit_count;
} base64_reader;

/* Appends the bytes of the next piece of text, in which blanks and padding are skipped. Stops at
 * any other character that is no digit, and returns the text from there on. */
slice base64_decode(base64_reader *r, output *out, slice text);

#endif
