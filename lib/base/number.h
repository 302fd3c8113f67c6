/* Decimal numbers, read and printed exactly, and alike in every locale. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include "base/text.h"

#include <math.h>

/* Map tools keep numbers as floats, so none holds more. The bound also keeps every product that
 * the geometry forms finite. */
#define NUMBER_LARGEST 1e38

enum {
    NUMBER_SIZE = 352 /* room to print any double without an exponent */
};

/* The nearest number that is in range. */
static inline double number_in_range(double value)
{
    return fmax(-NUMBER_LARGEST, fmin(value, NUMBER_LARGEST));
}

/* Reads the number at `start`, in text that ends in a NUL. Returns its end, or NULL if there is no
 * number or it is out of range. `point` is the decimal point. */
const char *number_scan(const char *start, char point, double *value);

/* Reads as number_scan does, with '.' as the point. Quick for the numbers of a few digits that most
 * of a map is made of. */
static inline const char *number_scan_quickly(const char *start, double *value)
{
    const char *first = start + (*start == '-');
    const char *end = first;
    uint32_t digits = 0;
    while (is_digit(*end))
        digits = digits * 10 + (uint32_t)(*end++ - '0');
    bool has_digits = end > first;
    double size = digits;
    if (*end == '.') {
        uint32_t unit = 1;
        for (end++; is_digit(*end) && end - first < 9; unit *= 10)
            digits = digits * 10 + (uint32_t)(*end++ - '0');
        size = (double)digits / unit;
    }
    bool is_over = (unsigned char)*end < '0' || *end == ']'; /* no digit or exponent follows */
    if (!has_digits || !is_over || end - first > 9)
        return number_scan(start, '.', value);
    *value = first == start ? size : -size;
    return end;
}

/* Reads a number that a blank follows, as number_scan_quickly does. NULL for any other. */
static inline const char *number_scan_word(const char *start, double *value)
{
    const char *end = number_scan_quickly(start, value);
    return end && is_blank(*end) ? end : NULL;
}

/* Whether the whole text is one number. */
bool number_parse(slice text, double *value);

/* Reads up to `most` numbers from the start of the text, and returns how many there were. */
size_t numbers_parse(slice text, double *values, size_t most);

/* Reads 1 to 32 binary digits. */
bool number_parse_binary(slice text, uint32_t *value);

/* Prints the shortest plain decimal that reads back as `value`, with no -0 and no NUL, into
 * NUMBER_SIZE bytes. Returns its end. */
char *number_print_any(double value, char *out);

/* Prints as number_print_any does, but is quick for a single digit, which most of a texture axis's
 * numbers are. */
static inline char *number_print(double value, char *out)
{
    if (!(fabs(value) < 10) || value != (int)value)
        return number_print_any(value, out);
    *out = '-';
    out += value < 0;
    *out = (char)('0' + (int)fabs(value));
    return out + 1;
}

/* The value to three significant digits, for a "%s" in a message. */
char *number_roughly(double value, char *out);
#define ROUGHLY(value) number_roughly((value), (char[NUMBER_SIZE]){0})

/* The number with the fewest decimals within `tolerance` of `value`, and within range. */
double number_tidy(double value, double tolerance);

/* The number with the fewest decimals that gives the same float. */
static inline double number_of_float(float value)
{
    double gap = fabsf(value) - nextafterf(fabsf(value), 0); /* to the nearer neighbouring float */
    return number_tidy(value, gap * 0.499);
}

/* Whether the value is off a whole number only by rounding error, so that number_tidy makes it
 * whole at any tolerance. */
bool number_is_nearly_whole(double value);

static inline bool number_is_whole(double value)
{
    return value > -1e15 && value < 1e15 && value == (double)(int64_t)value;
}

#endif
