/* What an earlier conversion did to the map's textures. */
#ifndef CONVERT_NOTES_RESTORE_TEXTURES_H
#define CONVERT_NOTES_RESTORE_TEXTURES_H

#include "convert/conversion.h"
#include "convert/notes/note.h"
#include "convert/texture_plan.h"

/* Leaves a note of any other kind as it is. False only when memory has run out. */
bool read_texture_note(const conversion *c, note_reader *note);

#endif
