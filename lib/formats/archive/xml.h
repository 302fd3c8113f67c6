/* The archive: a map's text, taken apart into XML that restores it byte for byte. */
#ifndef FORMATS_ARCHIVE_XML_H
#define FORMATS_ARCHIVE_XML_H

#include "base/text.h"

#define ARCHIVE_VERSION "1"

enum {
    /* The bytes of an element's words and layout. A key and a value fit at their limit, even if
     * each of their bytes is written as %XX. */
    LONGEST_ELEMENT = 7 * MAPCONV_MAX_TOKEN_BYTES
};

extern const mapconv_format xml_format;

bool xml_read(mapconv_map *map, const mapconv_options *options, mapconv_report *report);
bool xml_write(mapconv_map *map, const mapconv_options *options, const mapconv_sink *sink,
               mapconv_report *report);

/* Whether the format is built in, holds a level, and can be read. */
bool can_be_archived(const mapconv_format *format);

/* CRC-32, as gzip has it. */
uint32_t archive_checksum(slice text);

/* A line end's name in an archive is "lf", "crlf" or "cr". newline_named gives NULL for any
 * other. */
const char *newline_name(const char *newline);
const char *newline_named(slice name);

#endif
