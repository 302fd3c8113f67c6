/* What the parts of the $$M reader share. */
#ifndef FORMATS_WED_READER_H
#define FORMATS_WED_READER_H

#include "base/hash.h"
#include "formats/text/lexer.h"
#include "formats/wed/records.h"
#include "geometry/polygon.h"

typedef struct reader {
    lexer lexer;
    mapconv_map *map;
    entity_list entities; /* the world's place is the first */
    ARRAY(slice) path_names;
    table used_path_names;

    /* The things that are being read. */
    mapconv_source block; /* where the file's block began */
    pair_list pairs;
    output value; /* of the next pair */
    brush_list brushes;
    face_list faces;
    point_list vertices, polygon;
    ARRAY(uint32_t) corners, starts;
} reader;

/* Marks the next token as the start of a thing. */
mapconv_source source_here(reader *r);

/* Gives a thing the comments that have been skipped since the last one took its own. */
bool take_comments(reader *r, mapconv_source *source);

/* After an opening brace: skips to the next token, and drops the label on the way. */
void skip_label(reader *r);

bool read_flags(reader *r, uint32_t *flags, const char *what);

/* These add to `pairs`. The first takes, and empties, `value`. */
bool add_value(reader *r, const char *key);
bool add_text(reader *r, const char *key, slice value);
bool add_word(reader *r, const char *key, slice word);
bool add_numbers(reader *r, const char *key, const double *numbers, size_t count);

/* Adds those that are not 0. */
bool add_skills(reader *r, const double *skills, size_t count);

/* Adds an entity with those pairs, and empties them. */
bool add_entity(reader *r, mapconv_entity entity);

/* Each of these starts after the block's type, or for geometry its brace. */
bool read_geometry(reader *r, mapconv_brush *brush);
bool read_record(reader *r, const record_type *type);
bool read_unknown(reader *r);
bool read_path(reader *r, size_t notes_mark);

/* Once all paths are known: gives models their paths by name. */
void link_paths(reader *r);

#endif
