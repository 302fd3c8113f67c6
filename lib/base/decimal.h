/* Exact arithmetic between decimal and binary fractions, for reading and printing numbers. */
#ifndef BASE_DECIMAL_H
#define BASE_DECIMAL_H

#include "base/number.h"

enum {
    EXACT_POWER = 22, /* the last power of ten that a double holds exactly */
    MOST_DIGITS = 19, /* the most decimal digits that fit in 64 bits */
    MANTISSA_BITS = 53,
};

/* Five to the power of MOST_DECIMALS fits in a `wide`, with a few bits to spare. */
#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 wide;
__extension__ typedef __int128 signed_wide;
#define MOST_DECIMALS (2 * EXACT_POWER)
#else
typedef uint64_t wide;
typedef int64_t signed_wide;
#define MOST_DECIMALS EXACT_POWER
#endif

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

static inline binary binary_of(double positive)
{
    uint64_t bits;
    memcpy(&bits, &positive, sizeof bits);
    return (binary){(bits & (top_bit - 1)) | top_bit, (int)(bits >> (MANTISSA_BITS - 1)) - 1075};
}

static inline wide power_of_five(int power)
{
    if (power > EXACT_POWER)
        return power_of_five(EXACT_POWER) * power_of_five(power - EXACT_POWER);
    return (uint64_t)(int64_t)(power_of_ten[power] / (double)(INT64_C(1) << power));
}

/* How far a decimal fraction lies above a double that is close to it, where one step to the next
 * double counts 5^-d.exponent. Both products overflow, but their small difference is exact. */
static inline signed_wide excess(decimal d, binary b)
{
    int shift = d.exponent - b.exponent;
    wide scaled = shift < (int)(8 * sizeof(wide)) ? (wide)d.digits << shift : 0;
    return (signed_wide)(scaled - b.mantissa * power_of_five(-d.exponent));
}

#endif
