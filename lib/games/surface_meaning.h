/* What a surface means by itself, apart from its brush and its entity: by the base rules, or by all
 * rules. */
#ifndef GAMES_SURFACE_MEANING_H
#define GAMES_SURFACE_MEANING_H

#include "games/game.h"

#include <stdatomic.h>

/* Works out the meaning, and caches it if the surface is a map's own. */
unsigned cache_surface_meaning(const mapconv_surface *surface, rule_set rules);

/* The surface's meaning, from the cache if it is there. */
static inline unsigned surface_meaning_by(const mapconv_surface *surface, rule_set rules)
{
    unsigned kept = is_known(surface) ? atomic_load_explicit(&known(surface)->meanings[rules],
                                                             memory_order_relaxed)
                                      : 0;
    return kept ? kept - 1 : cache_surface_meaning(surface, rules);
}

static inline unsigned surface_meaning(const mapconv_surface *surface)
{
    return surface_meaning_by(surface, ALL_RULES);
}

/* Records what a texture's file, such as a shader, says of a surface. The surface must be a map's
 * own. */
void set_file_meaning(const mapconv_surface *surface, file_meaning meaning);

/* Whether a later row gives the surface another meaning than the base rules do. */
static inline bool has_later_meaning(const mapconv_surface *surface)
{
    return surface_meaning(surface) != surface_meaning_by(surface, BASE_RULES);
}

/* Whether the texture's name makes the surface anything but a plain face, whatever its flags. */
bool has_special_name(const mapconv_surface *surface);

/* What the surface's flags alone mean in that game. */
unsigned flag_meaning(const game_rules *game, const mapconv_surface *surface, rule_set rules);

/* Set or clear the flags that the game has for any bit of the meaning. */
void add_flags(mapconv_surface *surface, const game_rules *game, unsigned meaning, rule_set rules);
void remove_flags(mapconv_surface *surface, const game_rules *game, unsigned meaning);

#endif
