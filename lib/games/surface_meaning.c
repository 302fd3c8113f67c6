/* A surface's meaning comes from its mode in GameStudio, and elsewhere from its flags, its texture
 * or both, as the game's rules say. The cache in known_surface holds the meaning plus 1, so that 0
 * stands for a meaning that is not yet known. */
#include "games/surface_meaning.h"

#include "games/blocks.h"
#include "games/names.h"

/* The meaning of the bits in `left` that the rows know. Clears those bits in `left`. */
static unsigned take_flags(const flag_rule *rows, const mapconv_surface *surface, uint32_t left[2],
                           rule_set rules)
{
    unsigned meaning = 0;
    for (const flag_rule *rule = rows; rule->bits; rule++) {
        if (rules == ALL_RULES ? surface_bits(surface, rule->number) & rule->unless
                               : rule->rules != BASE_RULES)
            continue;
        uint32_t set = left[rule->number] & rule->bits;
        if (set)
            meaning |= rule->meaning | (set == rule->bits ? 0 : MEANS_MORE);
        left[rule->number] &= ~rule->bits;
    }
    return meaning;
}

unsigned flag_meaning(const game_rules *game, const mapconv_surface *surface, rule_set rules)
{
    uint32_t left[] = {surface_bits(surface, NUMBER_CONTENTS),
                       surface_bits(surface, NUMBER_SURFACE)};
    unsigned meaning = rules == ALL_RULES && game->own_flags
                           ? take_flags(game->own_flags, surface, left, rules)
                           : 0;
    meaning |= take_flags(game->flags, surface, left, rules);
    bool more = left[0] || left[1] || surface->numbers[NUMBER_VALUE] != 0 ||
                surface->number_count > USUAL_NUMBERS;
    return meaning | (more ? MEANS_MORE : 0);
}

/* What the texture's file says of the surface; or else what its name says. */
static unsigned texture_meaning(const game_rules *game, const mapconv_surface *surface,
                                rule_set rules)
{
    bool is_given =
        rules == ALL_RULES && is_known(surface) && known(surface)->file_meaning.is_given;
    return is_given ? known(surface)->file_meaning.meaning
                    : name_meaning(game, surface->texture, rules);
}

static unsigned work_out_meaning(const mapconv_surface *surface, rule_set rules)
{
    const game_rules *game = rules == ALL_RULES ? rules_for(surface) : rules_of(surface->game);
    if (game->contents_source == CONTENTS_FROM_BLOCK)
        return mode_meaning(surface);
    if (surface->number_count < USUAL_NUMBERS)
        return texture_meaning(game, surface, rules) | (surface->number_count > 1 ? MEANS_MORE : 0);
    bool by_name = game->contents_source == CONTENTS_FROM_NAME || game->quirks.names.add_to_flags;
    return flag_meaning(game, surface, rules) |
           (by_name ? texture_meaning(game, surface, rules) : 0);
}

void set_file_meaning(const mapconv_surface *surface, file_meaning meaning)
{
    known(surface)->file_meaning = meaning;
    known(surface)->translations[ALL_RULES].result = NULL;
    atomic_store_explicit(&known(surface)->meanings[ALL_RULES], 0, memory_order_relaxed);
}

unsigned cache_surface_meaning(const mapconv_surface *surface, rule_set rules)
{
    unsigned meaning = work_out_meaning(surface, rules);
    if (is_known(surface))
        atomic_store_explicit(&known(surface)->meanings[rules], meaning + 1, memory_order_relaxed);
    return meaning;
}

bool has_special_name(const mapconv_surface *surface)
{
    unsigned by_flags = MEANS_DETAIL | MEANS_MORE;
    return surface_meaning(surface) & ~by_flags &&
           rules_of(surface->game)->contents_source == CONTENTS_FROM_NAME;
}

/* The flags, in one of a surface's numbers, that stand for any bit of the meaning. */
static uint32_t bits_for(const game_rules *game, size_t number, unsigned meaning, rule_set rules)
{
    uint32_t bits = 0;
    for (const flag_rule *rule = game->flags; rule->bits; rule++)
        if (rule->number == number && rule->rules <= rules &&
            rule->meaning & meaning & ~(unsigned)MEANS_MORE)
            bits |= rule->bits;
    return bits;
}

/* The flags are stored signed, since ericw-tools stops with an error at 2147483648. */
void add_flags(mapconv_surface *surface, const game_rules *game, unsigned meaning, rule_set rules)
{
    for (size_t i = NUMBER_CONTENTS; i <= NUMBER_SURFACE; i++)
        surface->numbers[i] =
            (int32_t)(surface_bits(surface, i) | bits_for(game, i, meaning, rules));
}

void remove_flags(mapconv_surface *surface, const game_rules *game, unsigned meaning)
{
    for (size_t i = NUMBER_CONTENTS; i <= NUMBER_SURFACE; i++) {
        uint32_t bits = surface_bits(surface, i) & bits_for(game, i, meaning, ALL_RULES);
        if (bits)
            surface->numbers[i] = (int32_t)(surface_bits(surface, i) & ~bits);
    }
}
