#include "textures/write/mark.h"

#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>

#define MARK_START "\n// mapconv "

enum {
    MARK_BYTES = sizeof MARK_START - 1 + 8 + 1 + 8 + 1
};

uint32_t owner_of_stem(slice stem)
{
    return (uint32_t)hash_text(0, stem) | 1;
}

static slice mark_of(slice content, uint32_t owner, char mark[MARK_BYTES + 1])
{
    snprintf(mark, MARK_BYTES + 1, MARK_START "%08" PRIx32 " %08" PRIx32 "\n", owner,
             (uint32_t)hash_text(owner, content));
    return text_of(mark);
}

void put_mark(output *file, uint32_t owner)
{
    put_text(file, mark_of(output_text(file), owner, (char[MARK_BYTES + 1]){0}));
}

uint32_t take_mark(slice *file)
{
    if (file->length < MARK_BYTES ||
        !text_starts(text_after(*file, file->length - MARK_BYTES), MARK_START))
        return 0;
    slice content = text_head(*file, file->length - MARK_BYTES);
    uint32_t owner = 0;
    for (size_t i = 0; i < 8; i++)
        owner = owner << 4 | ((uint32_t)hex_value(text_end(content)[strlen(MARK_START) + i]) & 15);
    if (!text_equal(text_after(*file, content.length),
                    mark_of(content, owner, (char[MARK_BYTES + 1]){0})))
        return 0;
    *file = content;
    return owner;
}
