#include "base/hash.h"
#include "support.h"

/* From Python 3.11, whose hash of bytes is SipHash-1-3, with PYTHONHASHSEED=0. */
TEST(the_keyed_hash_is_siphash)
{
    const uint16_t one = 1;
    if (!*(const char *)&one)
        skip(); /* it takes words in the machine's byte order */
    assert_int_equal(keyed_hash((hash_key){{0}}, text_of("wall")), 0xd1b19cbc9dc3aa91U);
    assert_int_equal(keyed_hash((hash_key){{0}}, text_of("e1u1/floor1_3 and more")),
                     0x3d050ac03fea16d5U);
}

TEST(names_that_collide_in_notes_do_not_in_a_table)
{
    char names[2][17] = {"aaaaaaaaaaaaaaaa", "aaaaaaaaaaaaaaaa"};
    names[1][0] = names[1][8] = names[1][12] = '\xe1';
    assert_int_equal(hash_text(7, text_of(names[0])), hash_text(7, text_of(names[1])));
    table first = {0};
    table second = {0};
    uint64_t hash = table_add(&first, text_of(names[0]))->hash;
    assert_int_not_equal(table_add(&first, text_of(names[1]))->hash, hash);
    assert_int_not_equal(table_add(&second, text_of(names[0]))->hash, hash);
    table_free(&first);
    table_free(&second);
}

RUN_TESTS(CASE(the_keyed_hash_is_siphash), CASE(names_that_collide_in_notes_do_not_in_a_table))
