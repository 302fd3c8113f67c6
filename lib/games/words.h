/* Flags in words. Each function adds to a list, in which WORD_SEPARATOR stands between two. */
#ifndef GAMES_WORDS_H
#define GAMES_WORDS_H

#include "base/output.h"

#define WORD_SEPARATOR ", "

/* In the vocabulary that all games share. */
void put_meaning_words(output *list, unsigned meaning);

/* Whether its flags, and not its name, say what the surface is. */
bool has_flag_words(const mapconv_surface *surface);

/* In the game's own terms. A bit that has no name is given in hexadecimal. */
void put_flag_words(output *list, const mapconv_surface *surface);
void put_block_words(output *list, const mapconv_block *block);

/* The meaning of a face together with what its brush adds. `brush` is the brush's meaning. */
unsigned whole_meaning(const mapconv_face *face, unsigned brush);

#endif
