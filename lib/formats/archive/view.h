/* An archive of a file that no grammar can walk holds the file's bytes as base64. Before those
 * stands a view: readable elements that are made from the model. Nothing is restored from it, so it
 * has a check by which an edit is refused. */
#ifndef FORMATS_ARCHIVE_VIEW_H
#define FORMATS_ARCHIVE_VIEW_H

#include "formats/archive/assemble.h"

/* Told each tag of the view: a start tag, or NULL for an end. False stops the walk. */
typedef struct tag_handler {
    bool (*take)(void *context, const tag *t);
    void *context;
} tag_handler;

/* The tags inside <view>. Their values are followed by a NUL. */
bool walk_view(const mapconv_map *map, tag_handler handler);

/* Takes in a tag, or an end if that is NULL. The order of its attributes does not count. */
uint32_t view_check(uint32_t check, const tag *t);

/* Zero it to start. */
typedef struct unpacker {
    uint32_t check;
    size_t depth; /* below the map element */
    bool is_in_view, is_in_bytes, has_source;
    uint32_t bits, bit_count; /* of base64 that are not yet a byte */
} unpacker;

/* Whether the tag begins what stands in place of a grammar's elements. */
bool begins_raw_bytes(const tag *t);

/* These take what is inside the map element, and add to the assembler's text. */
bool unpack_tag(unpacker *u, assembler *a, const tag *t);
void unpack_end(unpacker *u);
bool unpack_text(unpacker *u, assembler *a, slice text, mapconv_place place);

#endif
