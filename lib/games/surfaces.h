/* Which surfaces a game can have, and what they fill their brush with. */
#ifndef GAMES_SURFACES_H
#define GAMES_SURFACES_H

#include "games/game.h"

/* Whether a face of that game may have so many numbers in some file, and that name. */
bool game_has_numbers(mapconv_game game, size_t count);
bool game_has_texture_name(mapconv_game game, slice name);

/* Gives a surface that has no numbers those of a plain face, where its game needs any. */
void give_usual_numbers(mapconv_surface *surface);

/* Whether some side fills the brush whatever the others say, in a game that stops at a mixture. */
bool has_overruling_side(const mapconv_brush *brush);

/* Whether the face has a say in what fills its brush, and what it says, in its game's own terms. */
bool surface_contents(const mapconv_surface *surface, uint32_t *contents);

#endif
