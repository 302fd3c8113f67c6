/* What GameStudio's text files have in common: their tokens, and most of a block. */
#ifndef FORMATS_GAMESTUDIO_TEXT_H
#define FORMATS_GAMESTUDIO_TEXT_H

#include "formats/gamestudio/builder.h"
#include "formats/syntax.h"
#include "formats/text/lexer.h"

extern const lexicon gamestudio_tokens;

/* Marks the next token as the start of a thing. */
mapconv_source source_here(lexer *l);

/* Whether the word that is next ends the block. */
bool at_closing_brace(lexer *l);

bool read_flags(lexer *l, uint32_t *flags, const char *what);

/* The counts and the vertices, which begin a block. */
bool read_vertices(lexer *l, builder *b, size_t *face_count);

/* A face, in its parts: the corners, the name and any UV list; a vector; and what follows the
 * second colon. */
bool read_face_start(lexer *l, builder *b, mapconv_surface *surface);
bool read_vector(lexer *l, vec3 *axis, double *offset);
bool read_face_end(lexer *l, mapconv_surface *surface);

/* From the brace after the faces to the one that ends the block. */
bool read_trailer(lexer *l, mapconv_block *block, bool has_number);

/* A format's can_write. A key that no record has a field for goes into a note, which can hold any
 * text. */
bool can_write_words(text_role role, slice text);

#endif
