/* One brush that is being restored. Each read_ function takes a note after its first word, and is
 * false only when memory has run out. */
#ifndef CONVERT_NOTES_RESTORE_BRUSH_H
#define CONVERT_NOTES_RESTORE_BRUSH_H

#include "convert/notes/restorer.h"

typedef struct restoring {
    mapconv_brush brush;
    const mapconv_brush *visible; /* NULL if the brush is only notes */
    size_t entity, position;
    uint32_t setting;
    uint64_t shape;
    bool planes_hold;
    bool has_own_block;
    bool is_made;   /* by the conversion, so it goes again */
    bool has_sides; /* among its faces, which no longer match the hashes */
} restoring;

/* NULL, and the note is bad, unless its next word is the number of a noted surface. */
const noted_surface *note_surface(const restorer *r, note_reader *note);

bool read_surfaces(restorer *r, restoring *b, note_reader *note);
bool read_mapping(restorer *r, restoring *b, note_reader *note);
void read_planes(restorer *r, restoring *b, note_reader *note);
void read_points(restoring *b, note_reader *note);
bool read_side(restorer *r, const restoring *b, note_reader *note);
bool read_mesh(restorer *r, restoring *b, note_reader *note);
bool read_block(restorer *r, restoring *b, note_reader *note);
bool read_comment(restorer *r, restoring *b, note_reader *note);

/* Puts the sides that have been read among the faces. */
bool insert_sides(restorer *r, restoring *b);

#endif
