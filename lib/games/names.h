/* From a texture's name to its meaning and back, by a game's name rows. */
#ifndef GAMES_NAMES_H
#define GAMES_NAMES_H

#include "games/game.h"

unsigned name_meaning(const game_rules *game, slice name, rule_set rules);

/* The first row that has exactly this meaning and may be written; or NULL. */
const name_rule *row_with_meaning(const game_rules *game, unsigned meaning, rule_set rules);

/* Whether the name is that of the texture that mappers give triggers, though no compiler goes by
 * it. */
bool is_trigger_name(slice name);

#endif
