/* Flags and meanings as words for people. Each put_ function adds to a list, with WORD_SEPARATOR
 * between the words. */
#ifndef GAMES_WORDS_H
#define GAMES_WORDS_H

#include "base/output.h"

#define WORD_SEPARATOR ", "

/* Adds a word for each bit of the meaning, such as "water". */
void put_meaning_words(output *list, unsigned meaning);

/* Whether the surface's flags, and not its texture's name, say what it is. */
bool has_flag_words(const mapconv_surface *surface);

/* Add the game's own name for each flag. A bit that has no name is given in hexadecimal. */
void put_flag_words(output *list, const mapconv_surface *surface);
void put_block_words(output *list, const mapconv_block *block);

/* The meaning of a face together with what its brush adds. `brush` is the brush's meaning. */
unsigned whole_meaning(const mapconv_face *face, unsigned brush);

#endif
