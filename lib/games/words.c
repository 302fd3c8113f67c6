#include "games/words.h"

#include "games/meaning.h"

/* It applies where the bits under `mask` are `bits`. A table ends in a row with no word. */
typedef struct flag_word {
    uint32_t mask, bits;
    const char *word;
} flag_word;

#define BIT(bit, word)                                                                             \
    {                                                                                              \
        (bit), (bit), (word)                                                                       \
    }

static const flag_word meanings[] = {
    BIT(MEANS_SKY, "sky"),
    BIT(MEANS_WATER, "water"),
    BIT(MEANS_SLIME, "slime"),
    BIT(MEANS_LAVA, "lava"),
    BIT(MEANS_WARP, "warp"),
    BIT(MEANS_CLIP, "clip"),
    BIT(MEANS_ORIGIN, "origin"),
    BIT(MEANS_HINT, "hint"),
    BIT(MEANS_SKIP, "skip"),
    BIT(MEANS_NODRAW, "not drawn"),
    BIT(MEANS_DETAIL, "detail"),
    BIT(MEANS_PASSABLE, "passable"),
    {0},
};

static const flag_word quake2_contents[] = {
    BIT(0x1, "solid"),
    BIT(0x2, "window"),
    BIT(0x4, "aux"),
    BIT(0x8, "lava"),
    BIT(0x10, "slime"),
    BIT(0x20, "water"),
    BIT(0x40, "mist"),
    BIT(0x8000, "area portal"),
    BIT(0x10000, "player clip"),
    BIT(0x20000, "monster clip"),
    BIT(0x40000, "current 0"),
    BIT(0x80000, "current 90"),
    BIT(0x100000, "current 180"),
    BIT(0x200000, "current 270"),
    BIT(0x400000, "current up"),
    BIT(0x800000, "current down"),
    BIT(0x1000000, "origin"),
    BIT(0x8000000, "detail"),
    BIT(0x10000000, "translucent"),
    BIT(0x20000000, "ladder"),
    {0},
};

static const flag_word quake2_surface[] = {
    BIT(0x1, "light"),
    BIT(0x2, "slick"),
    BIT(0x4, "sky"),
    BIT(0x8, "warp"),
    BIT(0x10, "trans33"),
    BIT(0x20, "trans66"),
    BIT(0x40, "flowing"),
    BIT(0x80, "not drawn"),
    BIT(0x100, "hint"),
    BIT(0x200, "skip"),
    {0},
};

static const flag_word wed_face[] = {
    {WED_MODE_MASK, 0x3, "flat"},
    {WED_MODE_MASK, WED_SKY, "sky"},
    {WED_MODE_MASK, WED_TURBULENT, "turbulent"},
    {WED_MODE_MASK, WED_NONE, "not drawn"},
    BIT(1 << 13, "mirror"),
    BIT(1 << 14, "smooth"),
    {0},
};

static const flag_word wed_block[] = {
    BIT(WED_PASSABLE, "passable"),
    BIT(WED_INVISIBLE, "invisible"),
    BIT(WED_DETAIL, "detail"),
    BIT(WED_CONCAVE, "concave"),
    {0},
};

static void put_word(output *list, const char *word)
{
    put(list, list->length ? WORD_SEPARATOR : "");
    put(list, word);
}

/* Returns the bits that the table has no word for. */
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

static void put_all(output *list, const flag_word *words, uint32_t flags, const char *field)
{
    uint32_t unknown = put_known(list, words, flags);
    for (int bit = 0; bit < 32 && unknown >> bit; bit++) {
        if (unknown >> bit & 1) {
            put_word(list, field);
            put(list, " 0x");
            put_hex(list, 1U << bit, bit / 4 + 1);
        }
    }
}

void put_meaning_words(output *list, unsigned meaning)
{
    put_known(list, meanings, meaning);
}

bool has_flag_words(const mapconv_surface *surface)
{
    return rules_of(surface->game)->speech != SPEAKS_BY_NAME &&
           surface->number_count >= USUAL_NUMBERS;
}

void put_flag_words(output *list, const mapconv_surface *surface)
{
    if (surface->game == MAPCONV_GAMESTUDIO) {
        put_all(list, wed_face, surface_bits(surface, NUMBER_WED_FLAGS), "face");
    } else {
        put_all(list, quake2_contents, surface_bits(surface, NUMBER_CONTENTS), "contents");
        put_all(list, quake2_surface, surface_bits(surface, NUMBER_SURFACE), "surface");
    }
}

void put_block_words(output *list, const mapconv_block *block)
{
    put_all(list, wed_block, block->flags, "block");
}

unsigned whole_meaning(const mapconv_face *face, unsigned brush)
{
    return face_meaning(face, brush) | (brush & (MEANS_DETAIL | MEANS_PASSABLE));
}
