/* The text of one face. */
#ifndef FORMATS_MAP_WRITE_FACE_H
#define FORMATS_MAP_WRITE_FACE_H

#include "base/output.h"

/* Copies each part that has not changed from the face's source, with the blanks before it. */
void put_face(output *out, const mapconv_face *face);

void put_name(output *out, slice name);

#endif
