/* Making notes. Those for the brush at hand are made once it is as the target will show it. */
#ifndef CONVERT_NOTES_CARRY_H
#define CONVERT_NOTES_CARRY_H

#include "convert/fitter.h"

#define NO_POSITION SIZE_MAX

/* Gives the notes that have been made to their owner, and starts afresh. */
bool hand_over_notes(fitter *f, output *notes, const char **owner);

/* The names and flags that the faces had. `old` has one for each face of the brush. */
bool carry_surfaces(fitter *f, const mapconv_brush *brush, const mapconv_face *old,
                    uint32_t setting);

void carry_mapping(fitter *f, const mapconv_brush *brush, size_t face,
                   const mapconv_projection *old);

/* The plane points and the idle faces that follow this hold only while the shape is unchanged. */
void carry_planes(fitter *f, const mapconv_brush *brush);
void carry_points(fitter *f, size_t face, const vec3 points[3]);
bool carry_side(fitter *f, output *notes, size_t position, const mapconv_face *face);

void carry_mesh(fitter *f, const mapconv_brush *brush);
void carry_block(fitter *f, const mapconv_brush *brush);
void carry_owner(fitter *f, size_t entity);
void carry_position(fitter *f, const mapconv_brush *brush, size_t position);

/* A whole brush or patch that the target leaves out, with its comments. */
bool carry_hidden(fitter *f, output *notes, size_t position, mapconv_brush *brush);

/* `shown` is the entity that stands for it, or NULL. */
void carry_entity(output *notes, size_t position, const mapconv_entity *shown,
                  const mapconv_entity *old);
void carry_made(output *notes, const mapconv_entity *entity);
void carry_split_off(output *notes, const mapconv_entity *split_off, const mapconv_entity *owner);

/* The map's own notes, with their header, if the way back needs one. */
bool carry_header(fitter *f);

/* Which of a thing's sources a comment belongs to: a number is a key's or a face's. */
#define SLOT_OPEN "open"
#define SLOT_CLOSE "close"

/* Takes a thing's comments into notes, unless it is `shown` and they can stand before it in a $$M.
 * `slot` is NULL for a numbered one. */
void carry_comments(output *notes, const char *slot, size_t number, mapconv_source *source,
                    bool shown);

#endif
