/* Writing what GameStudio's text files have in common: fields, and most of a block. */
#ifndef FORMATS_GAMESTUDIO_LINES_H
#define FORMATS_GAMESTUDIO_LINES_H

#include "base/output.h"
#include "formats/gamestudio/records.h"

/* The next line of a thing that stands in by so many tabs. */
typedef struct line_break {
    const char *newline;
    size_t depth;
} line_break;

void put_break(output *out, line_break at, size_t deeper);

void put_tidy_numbers(output *out, const double *numbers, size_t count);
void put_skills(output *out, const mapconv_entity *entity, size_t count);
void put_field(output *out, const mapconv_entity *entity, const field *f);

/* Whether an optional field, or one after it, has something to say. */
bool field_is_needed(const mapconv_entity *entity, const field *f);

/* The azimuth, and on the next line the elevation. */
void put_sun(output *out, line_break at, const mapconv_entity *world);

/* The counts, and the vertices less the origin. It starts and ends within a line. */
void put_vertices(output *out, line_break at, const mapconv_brush *block, vec3 origin);

/* The parts of a face: its corners and its name; a vector; and all from the second colon on. */
void put_face_start(output *out, const mapconv_brush *block, size_t face);
void put_vector(output *out, vec3 axis, double offset);
void put_face_end(output *out, const mapconv_surface *surface);

/* From the brace after the faces to the one that closes that. */
void put_trailer(output *out, line_break at, const mapconv_brush *block, uint32_t more_flags,
                 size_t number);

#endif
