/* Writing JSON on one line. Commas are put in automatically. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/output.h"

/* The output must collect in memory. Each json_ function starts a member of that name, or an
 * element if the name is NULL. */
void json_raw(output *out, const char *name, const char *json);
void json_text(output *out, const char *name, slice text);
void json_bool(output *out, const char *name, bool value);
void json_count(output *out, const char *name, size_t count);
void json_number(output *out, const char *name, double value);
void json_point(output *out, const char *name, mapconv_vec3 point);

/* Adds the elements as an array, unless there are none. Closes `elements`. */
void json_list(output *out, const char *name, output *elements);

/* Puts the text in UTF-8, as a reader of put_json's string gets it. */
void put_as_unicode(output *out, slice text);

#endif
