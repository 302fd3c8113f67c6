/* Which surfaces a game can have, and what they fill their brush with. */
#ifndef GAMES_SURFACES_H
#define GAMES_SURFACES_H

#include "games/game.h"

/* Whether a face of that game may have that many numbers, or that texture name, in some format. */
bool game_has_numbers(mapconv_game game, size_t count);
bool game_has_texture_name(mapconv_game game, slice name);

/* Gives a surface without numbers the numbers of a plain face, if its game needs any. */
void give_usual_numbers(mapconv_surface *surface);

/* Whether the brush has a side that decides its contents whatever the other sides say, in a game
 * whose compiler otherwise stops at mixed contents. */
bool has_overruling_side(const mapconv_brush *brush);

/* Whether the face has any effect on its brush's contents. If so, sets `contents` to a value that
 * can be compared with those of other faces of that game. */
bool surface_contents(const mapconv_surface *surface, uint32_t *contents);

#endif
