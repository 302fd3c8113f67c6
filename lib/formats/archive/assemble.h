/* Putting a map's text together from the elements of an archive, as doc/archive.md describes. */
#ifndef FORMATS_ARCHIVE_ASSEMBLE_H
#define FORMATS_ARCHIVE_ASSEMBLE_H

#include "base/hash.h"
#include "formats/text/outline.h"

typedef struct tag_attribute {
    const char *name;
    slice value;
} tag_attribute;

/* A start tag. */
typedef struct tag {
    const char *name;
    const tag_attribute *attributes;
    size_t attribute_count;
    mapconv_place place;
} tag;

/* Null text if it has no such attribute. */
slice tag_value(const tag *t, const char *name);

/* An attribute that counts children, and where its word went. */
typedef struct counter {
    size_t start, length;
    size_t children;
} counter;

typedef struct assembled_element {
    open_element open; /* its `element` is NULL for a layout or an end */
    counter counters[MOST_ATTRIBUTES];
    bool ended;
} assembled_element;

/* Set `report`, and zero the rest. */
typedef struct assembler {
    mapconv_report *report;
    output text;

    /* From the map element. */
    const mapconv_format *format;
    const char *newline;
    double size;
    uint32_t checksum;

    table layout_numbers; /* by id, from 1 */
    ARRAY(slice) layouts;
    arena memory;
    assembled_element stack[DEEPEST_ELEMENT + 1];
    size_t depth;
    bool in_comment; /* the text ends in one that only a line end closes */
    output usual, word;
} assembler;

bool assembler_start(assembler *a, const tag *t);
bool assembler_end(assembler *a);

/* Frees all but the text. */
void assembler_free(assembler *a);

#endif
