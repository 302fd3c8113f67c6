/* The archive's descriptor, and what its reader and its writer share. */
#include "formats/archive/xml.h"

#include "formats/syntax.h"
#include "formats/text/lexer.h"

#include <zlib.h>

static const struct {
    const char *name, *bytes;
} newlines[] = {{"lf", "\n"}, {"crlf", "\r\n"}, {"cr", "\r"}};

const char *newline_name(const char *newline)
{
    size_t i = COUNT_OF(newlines) - 1;
    while (i && strcmp(newline, newlines[i].bytes) != 0)
        i--;
    return newlines[i].name;
}

const char *newline_named(slice name)
{
    for (size_t i = 0; i < COUNT_OF(newlines); i++)
        if (text_is(name, newlines[i].name))
            return newlines[i].bytes;
    return NULL;
}

bool can_be_archived(const mapconv_format *format)
{
    return format->syntax && format->read && format_holds(format, HOLDS_LEVEL);
}

uint32_t archive_checksum(slice text)
{
    return (uint32_t)crc32_z(0, (const Bytef *)text.bytes, text.length);
}

static int xml_bid(slice input)
{
    return text_starts(text_trimmed(without_byte_order_mark(input)), "<") ? 70 : 0;
}

const mapconv_format xml_format = {
    .name = "xml",
    .title = "The archive, which restores byte for byte",
    .extension = "xml",
    .kind = MAPCONV_ARCHIVE,
    .bid = xml_bid,
    .read = xml_read,
    .write = xml_write,
};
