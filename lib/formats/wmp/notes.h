/* The notes of a .wmp. WED's own files have no line of comment after their header, so all notes
 * come last, where they can spoil the least. A note such as "of block 3" says what the following
 * notes belong to, and those before the first such note are the map's. */
#ifndef FORMATS_WMP_NOTES_H
#define FORMATS_WMP_NOTES_H

#include "base/output.h"
#include "model/map.h"

/* A keyword and a number, such as "block 3". */
typedef struct record_key {
    char text[48];
} record_key;

record_key record_key_of(slice keyword, size_t number);

/* Puts nothing if `notes` is NULL. */
void put_notes_of(output *out, const char *keyword, size_t number, const char *notes);

/* Zero the struct to start. */
typedef struct owned_notes {
    table numbers; /* each owner's number in `texts`, from 1, by its record_key */
    ARRAY(const char *) texts;
} owned_notes;

/* Sorts the notes that a lexer has collected by their owners, and gives the map its own. */
bool sort_notes(owned_notes *owned, mapconv_map *map, slice notes);

/* NULL if the owner has no notes. */
const char *notes_of(const owned_notes *owned, slice keyword, size_t number);

void owned_notes_free(owned_notes *owned);

#endif
