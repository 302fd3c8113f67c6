/* Excerpts of the input lines that messages point at. */
#include "bridge.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    MOST_EXCERPT_BYTES = 256,
    ESCAPE_BYTES = 4, /* \xNN */
    FIRST_ROOM = 1 << 16,
};

static mapconv_map *map;
static char *file_bytes;
static mapconv_text text; /* points into `map` or `file_bytes` */

/* Lines are asked for nearly in order, so each search goes on from the one before. */
static struct {
    size_t line, offset;
} cursor;

/* The text of a file that is no map, as far as it can be inflated. */
static mapconv_text read_file(const char *path)
{
    size_t length = 0;
    gzFile file = gzopen(path, "rb");
    for (size_t room = FIRST_ROOM; file && room <= MAPCONV_MAX_INPUT_BYTES; room *= 2) {
        char *more = realloc(file_bytes, room);
        if (!more)
            break;
        file_bytes = more;
        length += gzfread(more + length, 1, room - length, file);
        if (length < room)
            break;
    }
    gzclose(file);
    return (mapconv_text){file_bytes, length};
}

static void rewind_text(void)
{
    static const char mark[] = "\xEF\xBB\xBF";
    size_t length = sizeof mark - 1;
    cursor.line = 1;
    cursor.offset = text.length >= length && memcmp(text.bytes, mark, length) == 0 ? length : 0;
}

/* The places of an archive are in the text that it restores, which only its map has. */
bool bridge_open_text(const char *input)
{
    mapconv_free(map);
    map = mapconv_load(input, NULL, NULL);
    text = map ? map->source : read_file(input);
    rewind_text();
    return text.length > 0;
}

/* The offset of the line's end, or of the byte `limit` bytes on if that comes first. */
static size_t line_end(size_t offset, size_t limit)
{
    for (; limit && offset < text.length; limit--, offset++)
        if (text.bytes[offset] == '\n' || text.bytes[offset] == '\r')
            break;
    return offset;
}

static void go_to_line(size_t line)
{
    if (line < cursor.line)
        rewind_text();
    for (; cursor.line < line && cursor.offset < text.length; cursor.line++) {
        size_t end = line_end(cursor.offset, SIZE_MAX);
        bool is_pair = end + 2 <= text.length && memcmp(text.bytes + end, "\r\n", 2) == 0;
        cursor.offset = end + (end < text.length) + is_pair;
    }
}

const char *bridge_excerpt(size_t line, size_t column, size_t count)
{
    static char printable[(size_t)MOST_EXCERPT_BYTES * ESCAPE_BYTES + sizeof "..."];
    char bytes[MOST_EXCERPT_BYTES];
    go_to_line(line);
    size_t start = line_end(cursor.offset, column - 1);
    size_t length = line_end(start, count < sizeof bytes ? count : sizeof bytes) - start;
    for (size_t i = 0; i < length; i++)
        bytes[i] = (char)(text.bytes[start + i] == '\t' ? ' ' : text.bytes[start + i]);
    return mapconv_printable((mapconv_text){bytes, length}, printable, sizeof printable);
}
