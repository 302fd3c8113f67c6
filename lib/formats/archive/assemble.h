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

/* The value of the tag's attribute of that name, or null text if there is none. */
slice tag_value(const tag *t, const char *name);

/* An attribute that counts an element's children: where its word is in the text, and the true
 * count. */
typedef struct counter {
    size_t start, length;
    size_t children;
} counter;

typedef struct assembled_element {
    open_element open; /* `open.element` is NULL for a <layout> or an <end> */
    counter counters[MOST_ATTRIBUTES];
    bool ended;
} assembled_element;

/* Set `report`, and zero the rest. */
typedef struct assembler {
    mapconv_report *report;
    output text;

    /* The attributes of the <map> element. */
    const mapconv_format *format;
    const char *newline;
    double size;
    uint32_t checksum;

    table layout_numbers; /* each layout's number in `layouts`, from 1, by its id */
    ARRAY(slice) layouts;
    arena memory;
    assembled_element stack[DEEPEST_ELEMENT + 1];
    size_t depth;
    bool in_comment; /* the text ends in a comment that only a line end closes */
    output usual, word;
} assembler;

bool assembler_start(assembler *a, const tag *t);
bool assembler_end(assembler *a);

/* Frees the assembler, apart from its text. */
void assembler_free(assembler *a);

#endif
