/* Reading a decimal number as the nearest double.
 *
 * Most numbers are an integer divided by a power of ten, both exact, so one division rounds
 * correctly. Longer numbers are divided and then corrected with integer arithmetic. The rest go to
 * strtod. */
#include "base/decimal.h"

#include <stdlib.h>

/* Editors write 17 digits, too many for one exact division: divide, then correct the last bits. */
static bool divide_long(decimal d, double *value)
{
    int first = -d.exponent < EXACT_POWER ? -d.exponent : EXACT_POWER;
    double guess = (double)d.digits / power_of_ten[first] / power_of_ten[-d.exponent - first];
    binary b = binary_of(guess);
    if (d.exponent < b.exponent)
        return false; /* the number is so large that it could lie exactly between two doubles */
    signed_wide step = (signed_wide)power_of_five(-d.exponent);
    signed_wide twice = 2 * excess(d, b);
    uint64_t mantissa = b.mantissa;
    for (; twice > step; twice -= 2 * step)
        mantissa++;
    for (; twice < -step; twice += 2 * step)
        mantissa--;
    uint64_t bits;
    memcpy(&bits, &guess, sizeof bits);
    bits += mantissa - b.mantissa;
    memcpy(value, &bits, sizeof bits);
    /* Across a power of two, the step has another size. */
    return mantissa > top_bit && mantissa < 2 * top_bit;
}

static bool value_of(decimal d, double *value)
{
    if (d.exponent > 0 || d.exponent < -MOST_DECIMALS)
        return false;
    if (d.digits == 0)
        d.exponent = 0;
    if (d.digits > 2 * top_bit || d.exponent < -EXACT_POWER)
        return divide_long(d, value);
    *value = (double)(int64_t)d.digits / power_of_ten[-d.exponent];
    return true;
}

/* Given no decimal point, strtod is the same in every locale. */
static double value_by_libc(slice mantissa, int exponent)
{
    char text[MAPCONV_MAX_NUMBER_BYTES + 16];
    size_t length = 0;
    for (size_t i = 0; i < mantissa.length; i++)
        if (is_digit(mantissa.bytes[i]))
            text[length++] = mantissa.bytes[i];
    text[length++] = 'e';
    *number_print(exponent, text + length) = '\0';
    return strtod(text, NULL);
}

static const char *scan_digits(const char *at, uint64_t *digits)
{
    uint64_t sum = *digits;
    while (is_digit(*at))
        sum = sum * 10 + (uint64_t)(*at++ - '0');
    *digits = sum;
    return at;
}

static const char *scan_exponent(const char *at, int *exponent)
{
    if (lower_case(*at) != 'e')
        return at;
    const char *end = at + 1 + (at[1] == '-' || at[1] == '+');
    if (!is_digit(*end))
        return at;
    int size = 0;
    for (; is_digit(*end); end++)
        size = size < 9999 ? size * 10 + (*end - '0') : size;
    *exponent += at[1] == '-' ? -size : size;
    return end;
}

static size_t significant_digits(slice mantissa)
{
    size_t count = 0;
    for (size_t i = 0; i < mantissa.length; i++)
        count += is_digit(mantissa.bytes[i]) && (count || mantissa.bytes[i] != '0');
    return count;
}

const char *number_scan(const char *start, char point, double *value)
{
    const char *first = start + (*start == '-' || *start == '+');
    decimal d = {0};
    const char *at = scan_digits(first, &d.digits);
    const char *fraction = at + (*at == point);
    at = scan_digits(fraction, &d.digits);
    slice mantissa = text_between(first, at);
    if (mantissa.length <= (*first == point) || mantissa.length > MAPCONV_MAX_NUMBER_BYTES)
        return NULL;
    d.exponent = (int)(fraction - at);
    at = scan_exponent(at, &d.exponent);
    bool fits = mantissa.length <= MOST_DIGITS || significant_digits(mantissa) <= MOST_DIGITS;
    double size;
    if (!fits || !value_of(d, &size))
        size = value_by_libc(mantissa, d.exponent);
    *value = *start == '-' ? -size : size;
    return size <= NUMBER_LARGEST && at - start <= MAPCONV_MAX_NUMBER_BYTES ? at : NULL;
}

bool number_parse(slice text, double *value)
{
    char copy[MAPCONV_MAX_NUMBER_BYTES + 1];
    if (!text.length || text.length >= sizeof copy)
        return false;
    memcpy(copy, text.bytes, text.length);
    copy[text.length] = '\0';
    double number;
    if (number_scan(copy, '.', &number) != copy + text.length)
        return false;
    *value = number;
    return true;
}

size_t numbers_parse(slice text, double *values, size_t most)
{
    size_t count = 0;
    while (count < most && number_parse(text_take_word(&text), &values[count]))
        count++;
    return count;
}

bool number_parse_binary(slice text, uint32_t *value)
{
    if (!text.length || text.length > 32)
        return false;
    uint32_t bits = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] != '0' && text.bytes[i] != '1')
            return false;
        bits = bits << 1 | (text.bytes[i] == '1');
    }
    *value = bits;
    return true;
}
