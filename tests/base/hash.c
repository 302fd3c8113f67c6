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

TEST(lines_hash_as_the_text_with_those_line_ends)
{
    const char *texts[3] = {"", "", ""}; /* with LF, with CRLF, and with both */
    seed_random(2);
    for (int line = 0; line < 300; line++) {
        const char *words = format("%*u\r.", (int)random_below(60), random_below(1000));
        for (int i = 0; i < 3; i++)
            texts[i] = format("%s%s%s", texts[i], words, i == 1 || (i && line % 2) ? "\r\n" : "\n");
    }
    for (int i = 0; i < 3; i++) {
        assert_int_equal(hash_lines(text_of(texts[i]), "\n"), hash_text(0, text_of(texts[0])));
        assert_int_equal(hash_lines(text_of(texts[i]), "\r\n"), hash_text(0, text_of(texts[1])));
    }
}

RUN_TESTS(CASE(lines_hash_as_the_text_with_those_line_ends), CASE(the_keyed_hash_is_siphash),
          CASE(names_that_collide_in_notes_do_not_in_a_table))
