#include "inspect/keys.h"

#include "base/hash.h"
#include "base/number.h"

bool key_counts(const mapconv_pair *pair)
{
    return !text_is(pair->key, "mapversion");
}

/* A name may be all digits, and then "01" is not "1". */
static bool holds_numbers(slice key, slice value)
{
    if (text_contains_like(key, "target") || text_contains_like(key, "name") ||
        text_is(key, "message") || text_is(key, "map"))
        return false;
    for (slice word; (word = text_take_word(&value)).length;)
        if (!number_parse(word, &(double){0}))
            return false;
    return true;
}

static bool take_number(slice *value, double *number)
{
    return number_parse(text_take_word(value), number);
}

bool same_value(slice key, slice a, slice b)
{
    if (text_equal(a, b))
        return true;
    if (!holds_numbers(key, a) || !holds_numbers(key, b))
        return false;
    double x;
    double y;
    while (take_number(&a, &x))
        if (!take_number(&b, &y) || x != y)
            return false;
    return !take_number(&b, &y);
}

uint64_t hash_value(slice key, slice value)
{
    uint64_t hash = hash_text(0, key);
    if (!holds_numbers(key, value))
        return hash_text(hash, value);
    for (double number; take_number(&value, &number);)
        hash = hash_number(hash, number);
    return hash;
}

uint64_t hash_keys(const mapconv_entity *entity, const char *left_out)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < entity->pair_count; i++) {
        const mapconv_pair *pair = &entity->pairs[i];
        if (key_counts(pair) && !(left_out && text_is(pair->key, left_out)))
            sum += hash_value(pair->key, pair->value);
    }
    return sum;
}
