/* What GameStudio's text files have in common: their tokens, and most of a block. */
#ifndef FORMATS_GAMESTUDIO_TEXT_H
#define FORMATS_GAMESTUDIO_TEXT_H

#include "formats/gamestudio/builder.h"
#include "formats/syntax.h"
#include "formats/text/lexer.h"

extern const lexicon gamestudio_tokens;

/* The place of the next token, as the start of a record or a face. */
mapconv_source source_here(lexer *l);

/* Whether the word that is next ends the block. */
bool at_closing_brace(lexer *l);

bool read_flags(lexer *l, uint32_t *flags, const char *what);

/* Reads the counts and the vertices that begin a block. */
bool read_vertices(lexer *l, builder *b, size_t *face_count);

/* A face is read in three parts: the corners, the texture and any UV list; each vector; and what
 * follows the second colon. */
bool read_face_start(lexer *l, builder *b, mapconv_surface *surface);
bool read_vector(lexer *l, vec3 *axis, double *offset);
bool read_face_end(lexer *l, mapconv_surface *surface);

/* Reads from the brace after a block's faces to the brace that ends the block. */
bool read_trailer(lexer *l, mapconv_block *block, bool has_number);

/* The `can_write` of GameStudio's formats. Only textures are limited, since a key that no record
 * has a field for goes into a note, which can hold any text. */
bool can_write_words(text_role role, slice text);

#endif
