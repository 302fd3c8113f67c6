/* The `seal` note, which lets damaged notes be told from whole ones. */
#ifndef CONVERT_NOTES_SEAL_H
#define CONVERT_NOTES_SEAL_H

#include "convert/notes/note.h"

/* Ends the notes of a map, an entity or a brush with their seal. */
void put_seal(output *notes);

/* Leaves in `notes` only those that the seal lists, without the seal itself. Sets `is_damaged` if
 * any note is changed or missing. False when memory has run out. */
bool verify_seal(mapconv_map *map, slice *notes, bool *is_damaged);

#endif
