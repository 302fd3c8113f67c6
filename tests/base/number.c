#include "base/number.h"
#include "support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char *printed(double value)
{
    char text[NUMBER_SIZE];
    *number_print(value, text) = '\0';
    return format("%s", text);
}

static double parsed(const char *text)
{
    double value = NAN;
    assert_true(number_parse(text_of(text), &value));
    return value;
}

TEST(reads_every_spelling)
{
    assert_true(parsed("+96.") == 96 && parsed(".5") == 0.5 && parsed("3.2E1") == 32);
    assert_true(parsed("6.12303e-017") == 6.12303e-17 && parsed("-0") == 0);
    assert_true(parsed("0000000000000000000000001.5") == 1.5 && parsed("1e-999999") == 0);
    assert_true(parsed("0e-30") == 0 && parsed("-0.000000000000000000000000") == 0);
    assert_true(parsed("123456789012345678901234567890") == 123456789012345678901234567890.0);
}

TEST(refuses_what_is_no_number)
{
    const char *const bad[] = {"", ".", "-", "e5", "1e", "1.2.3", "nan", "0x10", "1e39", "1,5"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_false(number_parse(text_of(bad[i]), &(double){0}));
    assert_false(number_parse(text_of(format("0.%0500d", 1)), &(double){0}));
}

TEST(prints_plain_decimals)
{
    assert_string_equal(printed(64), "64");
    assert_string_equal(printed(-0.0), "0");
    assert_string_equal(printed(-0.1), "-0.1");
    assert_string_equal(printed(0.1 + 0.2), "0.30000000000000004");
    assert_string_equal(printed(1.5e-9), "0.0000000015");
    assert_string_equal(printed(1e21), "1000000000000000000000");
}

static double random_number(void)
{
    double fine = random_between(-1, 1) + random_between(0, 1) / (1U << 31);
    return fine * pow(10, (double)random_below(50) - 32);
}

TEST(fast_reading_agrees_with_strtod)
{
    seed_random(1);
    for (int i = 0; i < 200000; i++) {
        char text[64];
        int digits = (int)random_below(21);
        double power_of_two = ldexp(1, (int)random_below(60) - 30);
        double near_step = power_of_two * (1 + ((double)random_below(9) - 4) * 0x1p-53);
        snprintf(text, sizeof text, i % 2 ? "%.*g " : "%.*f ", digits,
                 i % 5 ? random_number() : near_step);
        double value;
        assert_non_null(number_scan(text, '.', &value));
        assert_near(value, strtod(text, NULL), 0);
    }
}

TEST(short_reading_agrees_with_the_general_one)
{
    size_t taken = 0;
    seed_random(3);
    for (int i = 0; i < 200000; i++) {
        char text[32] = {0};
        for (unsigned k = 0, length = random_below(18); k < length; k++)
            text[k] = "0123456789012345678901234567890123456789..-- e/:\xb1\xfa"[random_below(50)];
        double quick;
        double general;
        const char *end = number_scan_word(text, &quick);
        if (!end)
            continue;
        taken++;
        assert_ptr_equal(end, number_scan(text, '.', &general));
        assert_memory_equal(&quick, &general, sizeof quick);
    }
    assert_true(taken > 40000);
}

/* The slow way: the fewest digits of printf's that strtod reads back. */
static size_t shortest_digits(double value)
{
    char text[64];
    int precision = 0;
    do
        snprintf(text, sizeof text, "%.*e", precision++, value);
    while (strtod(text, NULL) != value);
    return (size_t)precision;
}

static size_t digits_in(const char *text)
{
    size_t count = 0;
    size_t zeros = 0;
    for (text += strspn(text, "-0."); *text; text++) {
        count += *text != '.';
        zeros = *text == '0' ? zeros + 1 : *text == '.' ? zeros : 0;
    }
    return count - zeros;
}

TEST(fast_printing_is_shortest_and_reads_back)
{
    seed_random(2);
    for (int i = 0; i < 30000; i++) {
        double value = i % 2 ? random_number() : round(random_between(-1e6, 1e6)) / 1e4 + 1e-4;
        char text[NUMBER_SIZE];
        *number_print(value, text) = '\0';
        assert_near(strtod(text, NULL), value, 0);
        assert_true(digits_in(text) <= shortest_digits(value));
    }
}

TEST(tidying_takes_the_fewest_decimals)
{
    assert_true(number_tidy(63.99999999999999, 0) == 64);
    assert_true(number_tidy(0.70710678, 1e-3) == 0.707);
    assert_true(number_tidy(0.70710678, 1e-12) == 0.70710678);
    assert_true(number_tidy(NAN, 1) == 0 && number_tidy(-HUGE_VAL, 1) == -NUMBER_LARGEST);
    assert_false(signbit(number_tidy(-1e-15, 0)));
}

TEST(flags_are_binary)
{
    uint32_t bits = 0;
    assert_true(number_parse_binary(text_of("00010110"), &bits));
    assert_int_equal(bits, 22);
    assert_false(number_parse_binary(text_of("0120"), &bits));
    assert_false(number_parse_binary(text_of(format("%033d", 1)), &bits));
}

RUN_TESTS(CASE(reads_every_spelling), CASE(refuses_what_is_no_number), CASE(prints_plain_decimals),
          CASE(fast_reading_agrees_with_strtod), CASE(short_reading_agrees_with_the_general_one),
          CASE(fast_printing_is_shortest_and_reads_back), CASE(tidying_takes_the_fewest_decimals),
          CASE(flags_are_binary))
