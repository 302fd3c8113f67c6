/* The records of text 710 that objects hold. */
#ifndef FORMATS_WMP_WRITE_RECORDS_H
#define FORMATS_WMP_WRITE_RECORDS_H

#include "formats/gamestudio/lines.h"

#define INSIDE ((line_break){"\r\n", 1})
#define OUTSIDE ((line_break){"\r\n", 0})

/* "keyword N {", with a comment if the name is not empty; and the brace and blank line that end it.
 */
void begin_numbered(output *out, const char *keyword, size_t number, slice name);
void end_numbered(output *out);

/* The place of its object: its middle where that loses no digit, and otherwise 0 0 0. */
vec3 write_block(output *out, const mapconv_brush *block, size_t number);

/* `stem` is the file's own. */
void write_level(output *out, const mapconv_entity *world, slice stem);

/* NULL for a path, a region or an unknown block, whose form in text 710 is not known. */
const char *keyword_for(const mapconv_entity *entity);

/* The name of a start or a model, as a value; empty for any other. */
slice name_of_thing(const mapconv_entity *entity);

void write_thing(output *out, const mapconv_entity *entity, size_t number);

/* A value as <name>. */
void put_file_name(output *out, slice value);

#endif
