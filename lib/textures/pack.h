/* Reading files out of a pack, which is a PAK or a zip such as a PK3. Nothing is unpacked to the
 * disk, so no name in a pack leads anywhere. */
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
    uint64_t start;  /* the offset of the bytes in a PAK, or of the directory entry in a zip */
    uint64_t number; /* the position in a zip's directory */
} pack_member;

typedef struct pack {
    FILE *file;
    struct memory_stream *memory; /* takes the place of `file` for a zip in memory */
    void *zip;                    /* NULL for a PAK */
    ARRAY(pack_member) members;
    table numbers; /* positions in `members`, from 1, by name */
    output key;
} pack;

/* Opens a pack, which takes the file over. Close the pack whatever the result. */
reading pack_open(pack *p, FILE *file);

/* Opens a zip in memory. The bytes must outlast the pack. Close the pack whatever the result. */
reading pack_open_zip_bytes(pack *p, slice bytes);

/* The member of that name, in any letter case and with either slash, or NULL. If memory runs out,
 * the result is NULL and `key` has failed. */
const pack_member *pack_find(pack *p, slice name);

/* Reads a member. The caller frees the content, whatever the result. */
reading pack_read(pack *p, const pack_member *member, blob *content);

void pack_close(pack *p);

#endif
