/* Writing what GameStudio's text files have in common: fields, and most of a block. */
#ifndef FORMATS_GAMESTUDIO_LINES_H
#define FORMATS_GAMESTUDIO_LINES_H

#include "base/output.h"
#include "formats/gamestudio/records.h"

/* How to start a new line: the line end, and the number of tabs to indent by. */
typedef struct line_break {
    const char *newline;
    size_t depth;
} line_break;

void put_break(output *out, line_break at, size_t deeper);

void put_tidy_numbers(output *out, const double *numbers, size_t count);
void put_skills(output *out, const mapconv_entity *entity, size_t count);
void put_field(output *out, const mapconv_entity *entity, const field *f);

/* Whether a field must be written: it is not optional, or the entity has a value for it or for a
 * later field. */
bool field_is_needed(const mapconv_entity *entity, const field *f);

/* Puts the sun's azimuth, and on the next line its elevation. */
void put_sun(output *out, line_break at, const mapconv_entity *world);

/* Puts a block's counts, and its vertices less `origin`. The text starts and ends within a line. */
void put_vertices(output *out, line_break at, const mapconv_brush *block, vec3 origin);

/* A face is put in three parts: its corners and its texture; each vector; and all from the second
 * colon on. */
void put_face_start(output *out, const mapconv_brush *block, size_t face);
void put_vector(output *out, vec3 axis, double offset);
void put_face_end(output *out, const mapconv_surface *surface);

/* Puts the braces after a block's faces, with the block's flags, material and number inside. */
void put_trailer(output *out, line_break at, const mapconv_brush *block, uint32_t more_flags,
                 size_t number);

#endif
