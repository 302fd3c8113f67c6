/* An archive of a file that no grammar can walk holds the file's bytes as base64. Before the bytes
 * stands a view: readable elements that are made from the model. Nothing is restored from the view,
 * so the view has a check by which an edit to it is refused. */
#ifndef FORMATS_ARCHIVE_VIEW_H
#define FORMATS_ARCHIVE_VIEW_H

#include "base/base64.h"
#include "formats/archive/assemble.h"

/* `take` is called with each start tag of the view, and with NULL for each end tag. It returns
 * false to stop the walk. */
typedef struct tag_handler {
    bool (*take)(void *context, const tag *t);
    void *context;
} tag_handler;

/* Hands over the tags that go inside <view>. Each attribute's value is followed by a NUL. */
bool walk_view(const mapconv_map *map, tag_handler handler);

/* Adds a start tag, or an end tag if `t` is NULL, to the view's check. The order of a tag's
 * attributes does not count. */
uint32_t view_check(uint32_t check, const tag *t);

/* The state of reading an archive that keeps raw bytes. Zero it to start. */
typedef struct unpacker {
    uint32_t check;
    size_t depth; /* how far the current tag is below the map element */
    bool is_in_view, is_in_bytes, has_source;
    base64_reader digits;
} unpacker;

/* Whether the tag is one of the two that stand in place of a grammar's elements. */
bool begins_raw_bytes(const tag *t);

/* The unpack functions take the tags and the text inside the map element, and add the decoded bytes
 * to the assembler's text. */
bool unpack_tag(unpacker *u, assembler *a, const tag *t);
void unpack_end(unpacker *u);
bool unpack_text(unpacker *u, assembler *a, slice text, mapconv_place place);

#endif
