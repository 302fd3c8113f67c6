/* Takes the input as a PAK or a PK3, in a file and as a zip in memory, and reads all that is in it.
 */
#include "textures/pack.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_and_close(pack *p, reading opened)
{
    const uint64_t most_bytes = 1 << 20;
    for (size_t i = 0; opened == READ_SOUND && i < p->members.count; i++) {
        const pack_member *member = &p->members.items[i];
        blob content = {0};
        if (pack_find(p, member->name) != member ||
            (member->size <= most_bytes && pack_read(p, member, &content) == READ_SOUND &&
             content.length != member->size))
            abort();
        free(content.bytes);
    }
    pack_close(p);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *copy = malloc(size + 1);
    if (!copy)
        return 0;
    memcpy(copy, data, size);
    pack p;
    read_and_close(&p, pack_open(&p, size ? fmemopen(copy, size, "rb") : NULL));
    read_and_close(&p, pack_open_zip_bytes(&p, (slice){copy, size}));
    free(copy);
    return 0;
}
