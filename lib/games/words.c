/* Names flags for reports. Each table takes out the bits that it has words for, and the bits that
 * are left are written as numbers. */
#include "games/words.h"

#include "games/meaning.h"
#include "games/rows.h"

static const flag_word meanings[] = {
    BIT_WORD(MEANS_SKY, "sky"),
    BIT_WORD(MEANS_WATER, "water"),
    BIT_WORD(MEANS_SLIME, "slime"),
    BIT_WORD(MEANS_LAVA, "lava"),
    BIT_WORD(MEANS_WARP, "warp"),
    BIT_WORD(MEANS_CLIP, "clip"),
    BIT_WORD(MEANS_ORIGIN, "origin"),
    BIT_WORD(MEANS_HINT, "hint"),
    BIT_WORD(MEANS_SKIP, "skip"),
    BIT_WORD(MEANS_NODRAW, "not drawn"),
    BIT_WORD(MEANS_DETAIL, "detail"),
    BIT_WORD(MEANS_PASSABLE, "passable"),
    BIT_WORD(MEANS_MONSTER_CLIP, "monster clip"),
    BIT_WORD(MEANS_CURRENT_0, "current 0"),
    BIT_WORD(MEANS_CURRENT_90, "current 90"),
    BIT_WORD(MEANS_CURRENT_180, "current 180"),
    BIT_WORD(MEANS_CURRENT_270, "current 270"),
    BIT_WORD(MEANS_CURRENT_UP, "current up"),
    BIT_WORD(MEANS_CURRENT_DOWN, "current down"),
    {0},
};

static void put_word(output *list, const char *word)
{
    put(list, list->length ? WORD_SEPARATOR : "");
    put(list, word);
}

/* Adds the words for `flags`, and returns the bits that the table has no word for. */
static uint32_t put_known(output *list, const flag_word *words, uint32_t flags)
{
    for (; flags && words->word; words++) {
        if ((flags & words->mask) == words->bits) {
            put_word(list, words->word);
            flags &= ~words->mask;
        }
    }
    return flags;
}

static void put_unknown(output *list, uint32_t bits, const char *field)
{
    for (int bit = 0; bit < 32 && bits >> bit; bit++) {
        if (bits >> bit & 1) {
            put_word(list, field);
            put(list, " 0x");
            put_hex(list, 1U << bit, bit / 4 + 1);
        }
    }
}

/* Adds the words for `bits`, and returns the bits that the rows have no word for. */
static uint32_t put_rows(output *list, const flag_rule *rule, size_t number, uint32_t bits)
{
    for (; bits && rule && rule->bits; rule++) {
        if (rule->number == number && rule->word && bits & rule->bits) {
            put_word(list, rule->word);
            bits &= ~rule->bits;
        }
    }
    return bits;
}

static void put_number_words(output *list, const mapconv_surface *surface, size_t number,
                             const char *field)
{
    const game_rules *game = rules_for(surface);
    uint32_t bits = surface_bits(surface, number);
    uint32_t unknown = put_rows(list, game->flags, number, bits & ~game->own_bits[number]);
    put_unknown(list,
                unknown | put_rows(list, game->own_flags, number, bits & game->own_bits[number]),
                field);
}

void put_meaning_words(output *list, unsigned meaning)
{
    put_known(list, meanings, meaning);
}

bool has_flag_words(const mapconv_surface *surface)
{
    return rules_for(surface)->contents_source != CONTENTS_FROM_NAME &&
           surface->number_count >= USUAL_NUMBERS;
}

void put_flag_words(output *list, const mapconv_surface *surface)
{
    if (rules_for(surface)->contents_source == CONTENTS_FROM_BLOCK) {
        put_unknown(list, put_known(list, mode_words, surface_bits(surface, 0)), "face");
    } else {
        put_number_words(list, surface, NUMBER_CONTENTS, "contents");
        put_number_words(list, surface, NUMBER_SURFACE, "surface");
    }
}

void put_block_words(output *list, const mapconv_block *block)
{
    put_unknown(list, put_known(list, block_words, block->flags), "block");
}

unsigned whole_meaning(const mapconv_face *face, unsigned brush)
{
    return face_meaning(face, brush) |
           (brush & (MEANS_DETAIL | MEANS_PASSABLE | MEANS_MONSTER_CLIP));
}
