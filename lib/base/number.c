#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    EXACT_POWER = 22, /* the last power of ten that a double holds exactly */
    MOST_DIGITS = 19, /* that fit in 64 bits */
    MANTISSA_BITS = 53,
};

/* Five to the power of MOST_DECIMALS fits in these, with a few bits to spare. */
#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 wide;
__extension__ typedef __int128 signed_wide;
#define MOST_DECIMALS (2 * EXACT_POWER)
#else
typedef uint64_t wide;
typedef int64_t signed_wide;
#define MOST_DECIMALS EXACT_POWER
#endif

/* A result this near to a whole number is that number and rounding error. */
static const double whole_noise = 2e-10;

static const double power_of_ten[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                     1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                     1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* digits * 10^exponent */
typedef struct decimal {
    uint64_t digits;
    int exponent;
} decimal;

/* mantissa * 2^exponent */
typedef struct binary {
    uint64_t mantissa;
    int exponent;
} binary;

static const uint64_t top_bit = UINT64_C(1) << (MANTISSA_BITS - 1);

static binary binary_of(double positive)
{
    uint64_t bits;
    memcpy(&bits, &positive, sizeof bits);
    return (binary){(bits & (top_bit - 1)) | top_bit, (int)(bits >> (MANTISSA_BITS - 1)) - 1075};
}

static wide power_of_five(int power)
{
    if (power > EXACT_POWER)
        return power_of_five(EXACT_POWER) * power_of_five(power - EXACT_POWER);
    return (uint64_t)(int64_t)(power_of_ten[power] / (double)(INT64_C(1) << power));
}

/* How far a decimal fraction lies above a double that is close to it, where one step to the next
 * double counts 5^-d.exponent. Both products overflow, but their small difference is exact. */
static signed_wide excess(decimal d, binary b)
{
    int shift = d.exponent - b.exponent;
    wide scaled = shift < (int)(8 * sizeof(wide)) ? (wide)d.digits << shift : 0;
    return (signed_wide)(scaled - b.mantissa * power_of_five(-d.exponent));
}

/* Editors write 17 digits, too many for one exact division: divide, then correct the last bits. */
static bool divide_long(decimal d, double *value)
{
    int first = -d.exponent < EXACT_POWER ? -d.exponent : EXACT_POWER;
    double guess = (double)d.digits / power_of_ten[first] / power_of_ten[-d.exponent - first];
    binary b = binary_of(guess);
    if (d.exponent < b.exponent)
        return false; /* so large that it could lie exactly between two doubles */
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

static double nearest_whole(double value)
{
    return (double)(int64_t)(value + (value < 0 ? -0.5 : 0.5));
}

static decimal decimal_by_libc(double positive)
{
    decimal d = {0};
    for (int precision = 14; precision <= 16; precision++) {
        char text[48];
        snprintf(text, sizeof text, "%.*e", precision, positive);
        const char *mark = strchr(text, 'e');
        d = (decimal){0, -precision};
        for (const char *at = text; at < mark; at++)
            if (is_digit(*at))
                d.digits = d.digits * 10 + (uint64_t)(*at - '0');
        scan_exponent(mark, &d.exponent);
        if (value_by_libc(text_between(text, mark), d.exponent) == positive)
            break;
    }
    return d;
}

/* Rounds to 16 or 17 digits exactly, and says whether they read back. */
static bool round_long(double positive, int decimals, decimal *d)
{
    binary b = binary_of(positive);
    *d = (decimal){(uint64_t)(positive * power_of_ten[decimals]), -decimals};
    int shift = d->exponent - b.exponent;
    int64_t unit = INT64_C(1) << shift;
    int64_t error = (int64_t)excess(*d, b);
    int64_t steps = (error + (error < 0 ? -unit : unit) / 2) / unit;
    d->digits -= (uint64_t)steps;
    return llabs(2 * (error - steps * unit)) < (int64_t)power_of_five(decimals);
}

static decimal decimal_of(double positive)
{
    if (positive < 1e-6 || positive > 1e12)
        return decimal_by_libc(positive);
    /* If 15 digits read back, the shortest form is those without their last zeros. */
    int decimals = 2;
    while (positive * power_of_ten[decimals] < 1e14)
        decimals++;
    double digits = nearest_whole(positive * power_of_ten[decimals]);
    decimal d = {(uint64_t)digits, -decimals};
    if (digits / power_of_ten[decimals] == positive || round_long(positive, decimals + 1, &d) ||
        (decimals + 2 <= EXACT_POWER && round_long(positive, decimals + 2, &d)))
        return d;
    return decimal_by_libc(positive);
}

static char *print_digits(uint64_t digits, int least, char *out)
{
    int count = 1;
    for (uint64_t rest = digits; rest >= 10; rest /= 10)
        count++;
    count = count < least ? least : count;
    for (int i = count; i--; digits /= 10)
        out[i] = (char)('0' + digits % 10);
    return out + count;
}

static char *print_decimal(decimal d, char *out)
{
    for (; d.digits % 10000 == 0; d.digits /= 10000)
        d.exponent += 4;
    for (; d.digits % 10 == 0; d.digits /= 10)
        d.exponent++;
    char *end = print_digits(d.digits, 1 - d.exponent, out);
    if (d.exponent >= 0)
        return (char *)memset(end, '0', (size_t)d.exponent) + d.exponent;
    char *point = end + d.exponent;
    memmove(point + 1, point, (size_t)-d.exponent);
    *point = '.';
    return end + 1;
}

char *number_print_any(double value, char *out)
{
    if (value < 0)
        *out++ = '-';
    double size = fabs(value);
    if (number_is_whole(size))
        return print_digits((uint64_t)(int64_t)size, 1, out);
    return print_decimal(decimal_of(fmin(size, NUMBER_LARGEST)), out);
}

char *number_roughly(double value, char *out)
{
    *number_print(number_tidy(value, fabs(value) * 1e-3), out) = '\0';
    return out;
}

double number_tidy(double value, double tolerance)
{
    if (!(fabs(value) < 1e15))
        return isnan(value) ? 0 : fmax(-NUMBER_LARGEST, fmin(value, NUMBER_LARGEST));
    double whole = nearest_whole(value);
    if (fabs(value - whole) <= whole_noise || fabs(value - whole) <= tolerance)
        return whole;
    for (int decimals = 1; decimals <= EXACT_POWER; decimals++) {
        double power = power_of_ten[decimals];
        double scaled = value * power;
        if (fabs(scaled) >= 1e15)
            break;
        double digits = nearest_whole(scaled);
        if (fabs(scaled - digits) <= tolerance * power)
            return digits / power;
    }
    return value;
}
