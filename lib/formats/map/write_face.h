/* Writing the text of one face of a .map. */
#ifndef FORMATS_MAP_WRITE_FACE_H
#define FORMATS_MAP_WRITE_FACE_H

#include "base/output.h"

/* The text of axes that have been written lately. Faces share their axes, so an axis's address
 * tells its text. Zero it to start. */
typedef struct axis_texts {
    struct axis_text {
        const mapconv_vec3 *axis;
        size_t length;
        char text[48];
    } recent[256];
} axis_texts;

/* Copies each part that has not changed from the face's source, with the blanks before it. */
void put_face(output *out, const mapconv_face *face, axis_texts *texts);

void put_name(output *out, slice name);

/* put_matrix puts what stands between a brush primitive's plane and its name, and
 * end_primitive_face what follows the name. */
void put_matrix(output *out, const mapconv_face *face);
void end_primitive_face(output *out, const mapconv_face *face);

#endif
