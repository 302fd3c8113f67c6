/* Finds the chunks of a binary .wmp, and reads their strings and numbers. */
#include "formats/wmp/chunks.h"

#include "formats/gamestudio/records.h"

enum {
    HEADER_BYTES = 8
};

bool take_chunk(cursor *row, uint32_t *id, cursor *body)
{
    const char *at = row->rest.bytes;
    if (!row->rest.length)
        return false;
    *id = take_unsigned(row, 4, "a chunk");
    uint32_t size = take_unsigned(row, 4, "a chunk's size");
    if (size < HEADER_BYTES)
        return binary_fail(row->file, at, "bad-count",
                           "expected a chunk of at least 8 bytes, found one of %lu",
                           (unsigned long)size);
    *body =
        (cursor){row->file, take_bytes(row, size - HEADER_BYTES, "as many bytes as the chunk has")};
    return row->file->ok;
}

bool take_chunk_of(cursor *row, chunk_id id, cursor *body)
{
    for (uint32_t found; take_chunk(row, &found, body);)
        if (found == (uint32_t)id)
            return true;
    return false;
}

slice take_string(cursor *body)
{
    slice text = before_nul(body->rest);
    if (text.length > MAPCONV_MAX_TOKEN_BYTES)
        binary_fail(body->file, text.bytes, "too-large", "this text is over the limit of %d bytes",
                    MAPCONV_MAX_TOKEN_BYTES);
    return body->file->ok && text.length && !text_is(text, NO_NAME) ? text : (slice){0};
}

slice string_of(cursor row, chunk_id id)
{
    cursor body = {row.file};
    return find_chunk(row, id, &body) ? take_string(&body) : (slice){0};
}

double take_number(cursor *c, const char *what)
{
    return number_tidy(take_double(c, what), 5e-7);
}
