/* What the parts of the $$M writer share. It lays the file out as WED does. */
#ifndef FORMATS_WED_WRITER_H
#define FORMATS_WED_WRITER_H

#include "base/hash.h"
#include "formats/gamestudio/lines.h"
#include "model/trivia.h"

typedef struct listed_node {
    const mapconv_entity *entity;
    size_t path; /* from 1, in the order of the file */
    double number;
} listed_node;

typedef struct writer {
    output out;
    const mapconv_map *map;
    const char *newline;
    unsigned threads;

    table path_numbers;       /* by name */
    ARRAY(listed_node) nodes; /* in order, path by path */
    size_t nodes_written;
} writer;

static inline void next_line(writer *w, const char *indent)
{
    put(&w->out, w->newline);
    put(&w->out, indent);
}

/* Each of these leaves a line open, apart from end_record. */
void begin_record(writer *w, const mapconv_entity *entity, const char *label);
void end_record(writer *w);

/* Writes a light, a model, a sound or an unknown block; any other entity is a position. */
void write_record(writer *w, const mapconv_entity *entity);

bool is_path_part(const mapconv_entity *entity);
bool find_paths(writer *w);

/* Whether this is the first entity of a path, which is where the path goes. */
bool starts_path(const writer *w, const mapconv_entity *entity);
bool write_next_path(writer *w);

#endif
