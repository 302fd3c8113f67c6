/* What the parts of the $$M reader share. */
#ifndef FORMATS_WED_READER_H
#define FORMATS_WED_READER_H

#include "formats/gamestudio/text.h"

typedef struct reader {
    lexer lexer;
    builder builder;
} reader;

/* Gives a thing the comments that have been skipped since the last one took its own. */
bool take_comments(reader *r, mapconv_source *source);

/* After an opening brace: skips to the next token, and drops the label on the way. */
void skip_label(reader *r);

/* Each of these starts after the block's type, or for geometry its brace. */
bool read_geometry(reader *r, mapconv_brush *brush);
bool read_record(reader *r, const record_type *type);
bool read_unknown(reader *r);
bool read_path(reader *r, size_t notes_mark);

#endif
