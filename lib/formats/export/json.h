/* JSON on one line, with the commas put in as they fall due. */
#ifndef FORMATS_EXPORT_JSON_H
#define FORMATS_EXPORT_JSON_H

#include "formats/export/model.h"

/* The output must collect in memory. Each of these starts a member of that name, or an element if
 * the name is NULL. */
void json_raw(output *out, const char *name, const char *json);
void json_text(output *out, const char *name, slice text);
void json_count(output *out, const char *name, size_t count);
void json_number(output *out, const char *name, double value);
void json_floats(output *out, const char *name, const float *values, size_t count);

/* Adds the elements as an array, unless there are none: glTF allows no empty one. Closes them. */
void json_list(output *out, const char *name, output *elements);

#endif
