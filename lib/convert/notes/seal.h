/* The last of a thing's notes has a check of each of the others, so that damage is never believed.
 */
#ifndef CONVERT_NOTES_SEAL_H
#define CONVERT_NOTES_SEAL_H

#include "convert/notes/note.h"

/* Adds the seal to notes that are complete. */
void put_seal(output *notes);

/* Leaves only the notes that the seal vouches for. Sets `broken` if any is damaged or missing.
 * False when memory has run out. */
bool unseal(mapconv_map *map, slice *notes, bool *broken);

#endif
