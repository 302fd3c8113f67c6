/* Reading files out of a PAK or a PK3. Nothing is unpacked to the disk, so no name in one leads
 * anywhere. */
#ifndef TEXTURES_PACK_H
#define TEXTURES_PACK_H

#include "base/array.h"
#include "base/file.h"
#include "base/hash.h"
#include "textures/picture.h"

enum {
    PACK_MAX_MEMBERS = 200000,
    PACK_MAX_MEMBER_BYTES = 256 << 20,
};

typedef struct pack_member {
    slice name; /* in lower case, and with slashes */
    uint64_t size;
    uint64_t start; /* of its bytes in a PAK, and of its entry in a PK3 */
    uint64_t number;
} pack_member;

/* Zero it to start. */
typedef struct pack {
    FILE *file;
    void *zip; /* NULL for a PAK */
    ARRAY(pack_member) members;
    table numbers; /* of those, from 1, by name */
    output key;
} pack;

/* Takes the file over. Close the pack whatever the result. */
reading pack_open(pack *p, FILE *file);

/* The member of that name, in any letter case and with either slash; or NULL, as when `key` has
 * failed. */
const pack_member *pack_find(pack *p, slice name);

/* The caller frees the content, whatever the result. */
reading pack_read(pack *p, const pack_member *member, blob *content);

void pack_close(pack *p);

#endif
