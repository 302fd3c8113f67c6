/* The words of //mapconv notes. doc/notes.md is the specification. What released versions wrote
 * must stay readable. */
#ifndef CONVERT_NOTES_NOTE_H
#define CONVERT_NOTES_NOTE_H

#include "convert/notes/checks.h"
#include "model/entity.h"

#define NOTES_VERSION "2"

#define NO_POSITION SIZE_MAX

/* Which of a thing's sources a comment belongs to: a number is a key's or a face's. */
#define SLOT_OPEN "open"
#define SLOT_CLOSE "close"

/* Each of these puts a blank first. */
void note_put_word(output *out, const char *word);
void note_put_count(output *out, size_t count);
void note_put_numbers(output *out, const double *numbers, size_t count);
void note_put_points(output *out, const vec3 *points, size_t count);
void note_put_string(output *out, slice text);
void note_put_check(output *out, uint64_t hash);
void note_put_face_check(output *out, uint64_t check);
void note_put_projection(output *out, const mapconv_projection *projection);

/* Reads one note. Once a word is not what was expected, `bad` is set and the rest give zeros. */
typedef struct note_reader {
    slice rest;
    mapconv_map *map; /* keeps the strings */
    bool bad;
    bool out_of_memory;
} note_reader;

static inline bool note_has_more(const note_reader *r)
{
    return !r->bad && text_trimmed(r->rest).length;
}

bool note_accept(note_reader *r, const char *word);
bool note_at_string(const note_reader *r);
size_t note_count(note_reader *r, size_t most);
double note_number(note_reader *r);
vec3 note_point(note_reader *r);
slice note_comment(note_reader *r); /* a string of any length */
slice note_string(note_reader *r);
uint32_t note_check(note_reader *r);
uint64_t note_face_check(note_reader *r);
mapconv_game note_game(note_reader *r);
draft note_projection(note_reader *r);

/* Whether the note has been read to its end without a fault. */
bool note_is_sound(note_reader *r);

#endif
