/* Decimal numbers, read and printed exactly, and alike in every locale. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include "base/text.h"

/* Map tools keep numbers as floats, so none holds more. The bound also keeps every product that
 * the geometry forms finite. */
#define NUMBER_LARGEST 1e38

enum {
    NUMBER_SIZE = 352 /* room to print any double without an exponent */
};

/* The general case of number_scan. */
const char *number_scan_any(const char *start, char point, double *value);

/* Reads the number at `start`, in text that ends in a NUL. Returns its end, or NULL if there is no
 * number or it is out of range. */
static inline const char *number_scan(const char *start, double *value)
{
    /* Most numbers in a map are short and whole. */
    const char *digits = start + (*start == '-');
    const char *at = digits;
    uint32_t whole = 0;
    while (is_digit(*at))
        whole = whole * 10 + (uint32_t)(*at++ - '0');
    if (*at != ' ' || at == digits || at - digits > 9)
        return number_scan_any(start, '.', value);
    *value = digits == start ? (double)whole : -(double)whole;
    return at;
}

/* Whether the whole text is one number. */
bool number_parse(slice text, double *value);

/* Reads up to `most` numbers from the start of the text, and returns how many there were. */
size_t numbers_parse(slice text, double *values, size_t most);

/* Reads 1 to 32 binary digits. */
bool number_parse_binary(slice text, uint32_t *value);

/* Prints the shortest plain decimal that reads back as `value`, with no -0 and no NUL, into
 * NUMBER_SIZE bytes. Returns its end. */
char *number_print(double value, char *out);

/* For a "%s" in a message: the value to three significant digits. */
char *number_roughly(double value, char *out);
#define ROUGHLY(value) number_roughly((value), (char[NUMBER_SIZE]){0})

/* The number with the fewest decimals within `tolerance` of `value`, and within range. */
double number_tidy(double value, double tolerance);

static inline bool number_is_whole(double value)
{
    return value > -1e15 && value < 1e15 && value == (double)(int64_t)value;
}

#endif
