/* Takes the input as a PAK or a PK3, and reads all that is in it. */
#include "textures/pack.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint64_t most_bytes = 1 << 20;
    char *copy = malloc(size + 1);
    if (!copy)
        return 0;
    memcpy(copy, data, size);
    pack p;
    bool is_sound = pack_open(&p, size ? fmemopen(copy, size, "rb") : NULL) == READ_SOUND;
    for (size_t i = 0; is_sound && i < p.members.count; i++) {
        const pack_member *member = &p.members.items[i];
        blob content = {0};
        if (pack_find(&p, member->name) != member ||
            (member->size <= most_bytes && pack_read(&p, member, &content) == READ_SOUND &&
             content.length != member->size))
            abort();
        free(content.bytes);
    }
    pack_close(&p);
    free(copy);
    return 0;
}
