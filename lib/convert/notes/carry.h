/* Making notes. Those for the brush at hand are made once it is as the target will show it. */
#ifndef CONVERT_NOTES_CARRY_H
#define CONVERT_NOTES_CARRY_H

#include "convert/conversion.h"
#include "convert/notes/note.h"

/* The notes that have been made, and have no owner yet. Set the first, and zero the rest. */
typedef struct note_writer {
    const conversion *conversion;
    output map, entity, brush; /* the last two are for the ones at hand */
    table surfaces;            /* their numbers, by their text */
    output text;
    bool carried;       /* some note has been made */
    bool anchored;      /* the brush at hand has its anchor */
    bool hides_patches; /* the entity at hand does */
    footprint footprint;
} note_writer;

static inline void end_note(output *notes)
{
    put_char(notes, '\n');
}

/* Frees. False if memory ran out on the way. */
bool note_writer_close(note_writer *n);

/* Gives the notes that have been made to their owner, and starts afresh. */
bool hand_over_notes(note_writer *n, output *notes, const char **owner);

/* The names and flags that the faces had. `old` has one for each face of the brush, and
 * `setting` is what its class or its block says of it. */
bool carry_surfaces(note_writer *n, const mapconv_brush *brush, const mapconv_face *old,
                    unsigned setting);

void carry_mapping(note_writer *n, const mapconv_brush *brush, size_t face,
                   const mapconv_projection *old);

/* The plane points and the idle faces that follow this hold only while the shape is unchanged. */
void carry_planes(note_writer *n, const mapconv_brush *brush);
void carry_points(note_writer *n, size_t face, const vec3 points[3]);
bool carry_side(note_writer *n, output *notes, size_t position, const mapconv_face *face);

void carry_mesh(note_writer *n, const mapconv_brush *brush);
void carry_block(output *notes, const mapconv_block *block);
/* Its flags only say what its brush meant, though the base rules would give others. */
void carry_plain_block(note_writer *n, const mapconv_brush *block);

void carry_subdivisions(note_writer *n, const mapconv_patch *patch);
void carry_made_brush(note_writer *n, const mapconv_brush *brush);
void carry_owner(note_writer *n, size_t entity, uint64_t keys);
void carry_position(note_writer *n, size_t position);

/* Where an entity's visible brushes are, so that its hidden patches can follow them. */
void begin_footprint(note_writer *n, const mapconv_entity *entity);
void add_to_footprint(note_writer *n, const mapconv_brush *brush);
void carry_footprint(note_writer *n, output *notes);

/* The conversion has moved the entity's brushes. */
void carry_shift(output *notes, vec3 shift);

/* The size by which a texture's repeats were turned into texels, or back. */
void carry_size(note_writer *n, slice name, unsigned width, unsigned height);

/* The game that the header named, if that is one of the kin of another and has given way. */
void carry_title(note_writer *n, slice title);

/* A whole brush or patch that the target leaves out, with its comments; but not a slab. */
bool carry_hidden(note_writer *n, output *notes, size_t position, mapconv_brush *brush);

/* After that, if the file is to show the patch's slabs. */
void carry_slabs(note_writer *n, output *notes, const mapconv_brush *brush);

/* If the brush is a slab, this replaces all its notes: it goes again, or else is taken as new. */
void carry_if_slab(note_writer *n, const mapconv_brush *brush);

/* `shown` is the entity that stands for it, or NULL. */
void carry_entity(output *notes, size_t position, const mapconv_entity *shown,
                  const mapconv_entity *old);
void carry_made(output *notes, const mapconv_entity *entity);
void carry_split_off(output *notes, const mapconv_entity *split_off, const mapconv_entity *owner);

/* Gives the map its own notes under their header, if there are any notes or the way back
 * `needs_formats` named. */
bool carry_header(note_writer *n, bool needs_formats);

/* What stood before and after a thing, whose comments have just been written in another way. */
void carry_trivia_as_it_was(output *notes, const char *slot, size_t number,
                            const mapconv_source *source, slice lead, slice trail);

/* Takes a thing's comments into notes, unless they `may_stay` and are plain lines before it. `slot`
 * is NULL for a numbered one. */
void carry_comments(output *notes, const char *slot, size_t number, mapconv_source *source,
                    bool may_stay);

/* The same for all of an entity's, of which only those before it may stay; and of the map's. */
void carry_entity_comments(output *notes, mapconv_entity *entity, bool may_stay);
void carry_map_comments(note_writer *n, bool may_stay);

/* All of a brush's. */
void carry_brush_comments(output *notes, mapconv_brush *brush);

#endif
