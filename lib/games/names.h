/* A game's rows of texture names, in both directions. */
#ifndef GAMES_NAMES_H
#define GAMES_NAMES_H

#include "games/game.h"

unsigned name_meaning(const game_rules *game, slice name, rule_set rules);

/* The first row that has just this meaning, or NULL. */
const name_rule *row_with_meaning(const game_rules *game, unsigned meaning, rule_set rules);

/* Whether it is the texture that mappers give triggers, though no compiler goes by it. */
bool is_trigger_name(slice name);

#endif
