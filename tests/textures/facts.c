/* The packed facts about textures, which are a stored format. */
#include "textures/facts.h"

#include "textures/files.h"
#include "textures/textures.h"

#define BYTES(text) ((slice){text, sizeof(text) - 1})

static slice packed(fact_list *list)
{
    output out = {0};
    put_facts(&out, list);
    free(list->items);
    return kept_text(&out);
}

/* The first value of the fact that the bytes give the texture, or -1. */
static long first_value(slice bytes, const char *name, fact_kind kind)
{
    fact_index index = {0};
    assert_true(read_facts(&index, bytes));
    const uint32_t *values = fact_of(&index, text_of(name), kind);
    long value = values ? (long)values[0] : -1;
    fact_index_free(&index);
    return value;
}

TEST(textures_with_one_fact_share_a_record_and_ordinary_ones_take_no_room)
{
    fact_list list = {0};
    const texture_fact size = {FACT_SIZE, {256, 64}};
    assert_true(add_fact(&list, text_of("Stone"), size) && add_fact(&list, text_of("wood"), size) &&
                add_fact(&list, text_of("wood"), size) &&
                add_fact(&list, text_of("plain"), (texture_fact){FACT_NONE}) &&
                add_fact(&list, text_of("wood"), (texture_fact){FACT_HOLES}));
    slice bytes = packed(&list);
    const slice wanted = BYTES("\x09\x01\x21\x3d\x19\x80\x02\x40\x02\x21\x3d\xe8\xf9");
    assert_int_equal(bytes.length, wanted.length);
    assert_memory_equal(bytes.bytes, wanted.bytes, wanted.length);
    assert_int_equal(first_value(bytes, "STONE", FACT_SIZE), 256);
    assert_int_equal(first_value(bytes, "stone", FACT_HOLES), -1);
    assert_int_equal(first_value(bytes, "plain", FACT_SIZE), -1);
}

TEST(names_whose_hashes_begin_alike_are_told_apart)
{
    enum {
        COUNT = 2000
    };
    fact_list list = {0};
    for (uint32_t i = 0; i < COUNT; i++)
        assert_true(add_fact(&list, text_of(format("t%u", i)),
                             (texture_fact){i % 2 ? FACT_SUFFIX : FACT_NONE, {i % 2 * i}}));
    fact_index index = {0};
    assert_true(read_facts(&index, packed(&list)));
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t *values = fact_of(&index, text_of(format("t%u", i)), FACT_SUFFIX);
        assert_int_equal(values ? *values : 0, i % 2 * i);
    }
    fact_index_free(&index);
}

TEST(a_damaged_record_gives_no_fact)
{
    const slice starts[] = {
        BYTES("\x19\x00\x40\x01"),                     /* a width of 0 */
        BYTES("\x19\x40\x40\x02"),                     /* more hashes than there are */
        BYTES("\x19\xff\xff\xff\xff\xff\x01\x40\x01"), /* a number of too many bytes */
        BYTES("\x18\x40\x40\x01"),                     /* hashes of one byte */
        BYTES("\xfd\x19\x40\x40\x01"),                 /* an unknown kind comes first */
        BYTES("\x11/\x01"),                            /* a frame that no name may have */
        BYTES("\x19\x40\x40\x01"),                     /* the one sound record */
    };
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        output out = {0};
        put_text(&out, starts[i]);
        put_unsigned(&out, hash_of_name(text_of("stone")) >> 16, 2);
        slice bytes = kept_text(&out);
        assert_int_equal(first_value(bytes, "stone", FACT_SIZE),
                         i + 1 < COUNT_OF(starts) ? -1 : 64);
        assert_int_equal(first_value(bytes, "stone", FACT_FRAME), -1);
    }
}

RUN_TESTS(CASE(textures_with_one_fact_share_a_record_and_ordinary_ones_take_no_room),
          CASE(names_whose_hashes_begin_alike_are_told_apart), CASE(a_damaged_record_gives_no_fact))
