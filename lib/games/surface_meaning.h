/* What a surface means by itself, by the base rules or by all. */
#ifndef GAMES_SURFACE_MEANING_H
#define GAMES_SURFACE_MEANING_H

#include "games/game.h"

#include <stdatomic.h>

unsigned learn_surface_meaning(const mapconv_surface *surface, rule_set rules);

/* A map's own surfaces remember this, from the first time that it is asked. */
static inline unsigned surface_meaning_by(const mapconv_surface *surface, rule_set rules)
{
    unsigned kept = is_known(surface) ? atomic_load_explicit(&known(surface)->meanings[rules],
                                                             memory_order_relaxed)
                                      : 0;
    return kept ? kept - 1 : learn_surface_meaning(surface, rules);
}

static inline unsigned surface_meaning(const mapconv_surface *surface)
{
    return surface_meaning_by(surface, ALL_RULES);
}

/* Records what its texture's file says of one of a map's own surfaces. */
void set_file_meaning(const mapconv_surface *surface, file_meaning meaning);

/* Whether a later row gives it another meaning than the base rules do. */
static inline bool has_later_meaning(const mapconv_surface *surface)
{
    return surface_meaning(surface) != surface_meaning_by(surface, BASE_RULES);
}

/* Whether its name makes it anything but a plain face, whatever its flags. */
bool has_special_name(const mapconv_surface *surface);

/* What its flags alone mean in that game. */
unsigned flag_meaning(const game_rules *game, const mapconv_surface *surface, rule_set rules);

/* Adds the game's flags for each word of the meaning that it has any for. */
void add_flags(mapconv_surface *surface, const game_rules *game, unsigned meaning, rule_set rules);
void remove_flags(mapconv_surface *surface, const game_rules *game, unsigned meaning);

#endif
