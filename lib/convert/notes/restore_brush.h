/* One brush that is being restored. Each read_ function takes a note after its first word, and is
 * false only when memory has run out. */
#ifndef CONVERT_NOTES_RESTORE_BRUSH_H
#define CONVERT_NOTES_RESTORE_BRUSH_H

#include "convert/notes/restorer.h"

typedef struct restoring {
    mapconv_brush brush;
    const mapconv_brush *visible; /* NULL if the brush is only notes */
    size_t entity, position;
    unsigned setting; /* what its class or its block says of it */
    uint64_t shape;   /* its hash, for version 1 */
    anchor anchor;
    bool shape_holds;
    vec3 shift;            /* how far it has been moved, if so */
    bool needs_its_entity; /* its faces no longer say what that does */
    bool planes_hold;
    bool has_own_block;
    bool is_made; /* by the conversion, so it goes again */
    size_t
        slab_of; /* the number from 1 of its patch, if it is a slab that has at most been moved */
    bool has_sides; /* among its faces, which no longer match the visible ones */
    bool has_owner; /* other than the world that shows it */
} restoring;

/* NULL, and the note is bad, unless its next word is the number of a noted surface. */
const noted_surface *note_surface(const restorer *r, note_reader *note);

/* With the noted name, or else the face's own. */
bool apply_surface(restorer *r, mapconv_face *face, const noted_surface *noted, bool named);

/* The same, for a face that has only been retextured, if its flags stood for its old name. */
bool flags_stood_for_name(const restorer *r, const noted_surface *noted, bool others_hold);
bool drop_flags_of_name(restorer *r, restoring *b, size_t face, const noted_surface *noted);

mapconv_place place_of_face(const restorer *r, const restoring *b, size_t face);

/* Where to look for a face that was number `hint`, in case the faces have been sorted. It may be
 * past the last. */
enum {
    SEARCH_STEPS = 129
};

static inline size_t face_near(size_t hint, size_t step)
{
    return step % 2 ? hint + (step + 1) / 2 : hint - step / 2;
}

/* Checks are of the brush as it is visible, so they are taken before any note changes it. */
bool hash_faces_of_version_1(restorer *r, restoring *b);
bool hash_faces(restorer *r, const restoring *b);
bool take_alignments(restorer *r, const restoring *b);

bool read_surfaces_of_version_1(restorer *r, restoring *b, note_reader *note);
bool read_mapping_of_version_1(restorer *r, restoring *b, note_reader *note);

void read_anchor(restoring *b, note_reader *note);

/* Whether the brush has at most been moved. In version 1 the note has a check for that. */
bool shape_is_unedited(const restorer *r, const restoring *b, note_reader *note);

bool read_surfaces(restorer *r, restoring *b, note_reader *note);
bool read_mapping(restorer *r, restoring *b, note_reader *note);
void read_planes(restorer *r, restoring *b, note_reader *note);
void read_points(restoring *b, note_reader *note);
bool read_side(restorer *r, const restoring *b, note_reader *note);
bool read_mesh(restorer *r, restoring *b, note_reader *note);
bool read_block(restorer *r, restoring *b, note_reader *note);
bool read_comment(restorer *r, restoring *b, note_reader *note);

void read_slab(restorer *r, restoring *b, note_reader *note);

/* Gives it to its entity. */
bool join_entity(restorer *r, restoring *b);

/* Puts the sides that have been read among the faces. */
bool insert_sides(restorer *r, restoring *b);

#endif
