/* Printing the shortest decimal that reads back as the same double, and rounding to few decimals.
 *
 * The printer tries 15, 16 and then 17 digits, and tests each exactly. Only very large and very
 * small numbers go through the C library. */
#include "base/decimal.h"

#include <stdio.h>
#include <stdlib.h>

/* A result this near to a whole number is that number and rounding error. */
static const double whole_noise = 2e-10;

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
        d.exponent += (int)strtol(mark + 1, NULL, 10);
        if (strtod(text, NULL) == positive) /* both use the locale's point */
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

bool number_is_nearly_whole(double value)
{
    return fabs(value) < 1e15 && fabs(value - nearest_whole(value)) <= whole_noise;
}

double number_tidy(double value, double tolerance)
{
    if (!(fabs(value) < 1e15))
        return isnan(value) ? 0 : number_in_range(value);
    double whole = nearest_whole(value);
    if (number_is_nearly_whole(value) || fabs(value - whole) <= tolerance)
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
