/* Reading a level from a binary file. The first fault sticks, with its byte offset, and later calls
 * give zeros; so a reader checks `ok` where it would loop or go deeper. */
#ifndef FORMATS_BINARY_H
#define FORMATS_BINARY_H

#include "base/call.h"
#include "base/fields.h"
#include "model/map.h"

typedef struct binary_file {
    slice whole;
    mapconv_report *report;
    bool ok;
} binary_file;

binary_file binary_open(mapconv_map *map, mapconv_report *report);

/* A part of the file that is being read from its front. */
typedef struct cursor {
    binary_file *file;
    slice rest;
} cursor;

/* The error "at byte N: ...". Returns false. */
bool binary_fail(binary_file *file, const char *at, const char *code, const char *format, ...)
    PRINTF_LIKE(4);

/* `what` is for the message, here and below. */
slice take_bytes(cursor *c, uint64_t length, const char *what);

/* Little-endian, of up to four bytes. */
uint32_t take_unsigned(cursor *c, size_t length, const char *what);

/* Four bytes that count items of at least that size, for which the rest has room. */
size_t take_count(cursor *c, size_t item_bytes, const char *what);

/* A field of that many bytes, whose text ends at the first NUL. */
slice take_text(cursor *c, uint64_t length, const char *what);

/* Each must be finite and in range. A float becomes the shortest decimal that gives it again. */
double take_float(cursor *c, const char *what);
double take_double(cursor *c, const char *what);

/* For one that no tool applies, where editors leave anything: that gives 0. */
double take_unused_float(cursor *c, const char *what);

typedef double number_taker(cursor *c, const char *what);
vec3 take_vec3(cursor *c, number_taker *take, const char *what);

/* Tells the caller how far the reading has come. False after any fault, or if they want no more. */
bool binary_goes_on(const cursor *c);

#endif
