/* Writing and reading the words of one //mapconv note. doc/notes.md is the specification, and
 * whatever a release has written must stay readable. */
#ifndef CONVERT_NOTES_NOTE_H
#define CONVERT_NOTES_NOTE_H

#include "convert/notes/checks.h"
#include "model/entity.h"

#define NOTES_VERSION "2"

#define NO_POSITION SIZE_MAX

/* A comment's slot is the brace, key or face that it stands by. Keys and faces have numbers. */
#define SLOT_OPEN "open"
#define SLOT_CLOSE "close"

/* Each note_put_ function puts a blank before its word. */
void note_put_word(output *out, const char *word);
void note_put_count(output *out, size_t count);
void note_put_numbers(output *out, const double *numbers, size_t count);
void note_put_points(output *out, const vec3 *points, size_t count);
void note_put_string(output *out, slice text);
void note_put_check(output *out, uint64_t hash);
void note_put_face_check(output *out, uint64_t check);
void note_put_projection(output *out, const mapconv_projection *projection);

static inline void end_note(output *notes)
{
    put_char(notes, '\n');
}

/* The unread words of one note. The first unexpected word sets `bad`, and later reads give nothing
 * of use, so a caller reads all the words and then asks note_is_valid once. */
typedef struct note_reader {
    slice rest;
    mapconv_map *map; /* owns the strings that are read */
    bool bad;
    bool out_of_memory;
} note_reader;

static inline bool note_has_more(const note_reader *r)
{
    return !r->bad && text_trimmed(r->rest).length;
}

/* Takes the next word only if it is `word`. Another word does not make the note bad. */
bool note_accept(note_reader *r, const char *word);
bool note_at_string(const note_reader *r);
size_t note_count(note_reader *r, size_t most);
double note_number(note_reader *r);
vec3 note_point(note_reader *r);
slice note_string(note_reader *r);      /* of at most MAPCONV_MAX_TOKEN_BYTES */
slice note_long_string(note_reader *r); /* of any length, for comments */
uint32_t note_check(note_reader *r);
uint64_t note_face_check(note_reader *r);
mapconv_game note_game(note_reader *r);
owned_projection note_projection(note_reader *r);

/* Whether the note has been read to its end without a fault. Words left over make the note bad. */
bool note_is_valid(note_reader *r);

#endif
