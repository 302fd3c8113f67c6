/* What the parts of restoring share. The map's own entities stay as they are visible, for the
 * checks, while the restored ones are put together beside them. */
#ifndef CONVERT_NOTES_RESTORER_H
#define CONVERT_NOTES_RESTORER_H

#include "convert/conversion.h"
#include "convert/notes/note.h"
#include "geometry/polygon.h"
#include "textures/textures.h"

typedef struct noted_surface {
    mapconv_surface surface;
    bool named; /* or else the face's own name stands */
    uint64_t hash;
} noted_surface;

/* Where a restored thing belongs. Those without a position fill the gaps, in order. */
typedef struct placing {
    size_t group; /* a brush's entity */
    size_t position;
    size_t item;
} placing;

/* Where an entity's visible brushes were, and are. */
struct following {
    uint32_t check;
    vec3 corner;
    footprint now;
    mapconv_place place;
};

/* One face of a "looks" note. */
typedef struct noted_face {
    const noted_surface *surface;
    uint64_t check;
    size_t face; /* that it has been found to be, or NO_POSITION */
} noted_face;

/* How the file shows a face's texture. */
struct alignment {
    uint64_t hash;
    mapconv_mapping shown;
};

typedef struct restored_entity {
    mapconv_entity entity;
    size_t position;
    size_t split_from;  /* or NO_POSITION */
    bool needs_brushes; /* it goes if it is left with none */
    bool replaced;      /* a note has given it its keys */
    bool is_edited;     /* since then */
    slice noted_id;     /* of a group */
    vec3 shifted;       /* how far the conversion moved its brushes */
    vec3 moved;         /* how far the user has moved a point that stands for it */
    bool lacks_origin;  /* among its own keys */
    tool_brush added;
    struct following *following; /* if it has hidden patches */
} restored_entity;

/* A hidden patch that slabs stood for, and how far those that are left have been moved. */
typedef struct slabbed {
    size_t brush; /* among the restored ones */
    uint32_t check;
    size_t slab_count;
    vec3 shift;
    bool is_torn; /* they have not moved as one, or one has been reshaped */
} slabbed;

typedef struct restorer {
    mapconv_map *map;
    const mapconv_format *home, *target;
    mapconv_report *report;
    bool is_version_1;
    texture_set *sizes;
    bool has_following;  /* some entity has */
    mapconv_place place; /* of the notes at hand */
    ARRAY(noted_surface) surfaces;

    ARRAY(restored_entity) entities; /* first one for each visible entity */
    table owners;                    /* those, from 1, by their old position and check */
    table identities;                /* and the latest visible one, by hash_identity */
    brush_list brushes;
    ARRAY(placing) placings; /* one for each of those */

    ARRAY(slabbed) slabbed;
    table slabbed_numbers;         /* the first of those with each check, from 1 */
    ARRAY(struct restoring) slabs; /* that wait to learn whether they go */

    /* Scratch. */
    face_list faces;
    ARRAY(uint64_t) hashes;
    ARRAY(noted_face) noted_faces;
    ARRAY(struct alignment) alignments;
    pair_list pairs, shown_pairs;
    ARRAY(double) numbers;
    ARRAY(uint32_t) corners, starts;
    point_list vertices;
    output text;
} restorer;

/* Those of a thing's notes that can be believed; it warns of any others. They may be NULL. */
bool open_notes(restorer *r, const char *notes, slice *sound);

/* Takes the next note off a thing's notes. */
bool next_note(restorer *r, slice *notes, note_reader *note);

/* Warns of a note that could not be read. False only if that was for want of memory. */
bool finish_note(restorer *r, note_reader *note);

/* What an ignored note held will be in no other file. */
void warn_ignored(mapconv_report *report, mapconv_place place, const char *code, const char *text);
void warn_stale(restorer *r, mapconv_place place, const char *thing);

/* Gives a comment back to one of a thing's sources. `numbered` is the first of `count`, which are
 * `stride` bytes apart. */
typedef struct comment_slots {
    mapconv_source *open, *close, *numbered;
    size_t count, stride;
} comment_slots;

bool restore_comment(restorer *r, note_reader *note, comment_slots slots);

/* The same for all that stood around it, unless its comments have been edited. */
bool restore_trivia(restorer *r, note_reader *note, comment_slots slots);

bool add_brush(restorer *r, const mapconv_brush *brush, size_t entity, size_t position);

/* The notes of visible entity number `index`, and of one of its brushes. */
bool restore_entity(restorer *r, size_t index);
bool restore_brush(restorer *r, size_t index, const mapconv_brush *visible);

/* After "hidden": takes the notes that make up that brush. */
bool restore_hidden(restorer *r, slice *notes, size_t entity, size_t position);

/* Once all brushes are restored: moves the hidden ones as far as their entity's others have moved.
 */
bool follow_visible_brushes(restorer *r);

/* Then moves each patch with its slabs, which go. One that has been moved apart stays. */
bool follow_slabs(restorer *r);

/* Once all entities are restored, in a format that has groups of its own. */
bool restore_groups(restorer *r);

static inline uint64_t owner_key(size_t position, uint32_t check)
{
    return (uint64_t)position << 32 | check;
}

#endif
