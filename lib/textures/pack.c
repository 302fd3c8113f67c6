#include "textures/pack.h"

#include "base/fields.h"

#include <errno.h>
#include <minizip/unzip.h>

enum {
    PAK_HEADER_BYTES = 12,
    PAK_NAME_BYTES = 56,
    PAK_ENTRY_BYTES = 64,
    ZIP_NAME_BYTES = 256, /* no game reads a longer one */
};

static slice key_of(pack *p, slice name)
{
    p->key.length = 0;
    for (size_t i = 0; i < name.length; i++)
        put_char(&p->key, (char)(name.bytes[i] == '\\' ? '/' : lower_case(name.bytes[i])));
    return output_text(&p->key);
}

/* The first of a name counts. */
static bool add_level_entity(pack *p, slice name, pack_member member)
{
    table_entry *entry = table_add(&p->numbers, key_of(p, name));
    if (!entry || p->key.failed || entry->value)
        return entry && !p->key.failed;
    member.name = entry->key;
    entry->value = p->members.count + 1;
    return array_push(&p->members, member);
}

static bool read_at(FILE *file, uint64_t start, void *bytes, size_t length)
{
    return fseeko(file, (off_t)start, SEEK_SET) == 0 && fread(bytes, 1, length, file) == length;
}

static reading open_pak(pack *p, slice header)
{
    fields f = fields_at(header, strlen("PACK"));
    uint32_t start = fields_u32(&f);
    uint32_t count = fields_u32(&f) / PAK_ENTRY_BYTES;
    if (count > PACK_MAX_MEMBERS || fseeko(p->file, (off_t)start, SEEK_SET) != 0)
        return READ_DAMAGED;
    for (char entry[PAK_ENTRY_BYTES]; count; count--) {
        if (fread(entry, 1, sizeof entry, p->file) != sizeof entry)
            return READ_DAMAGED;
        f = fields_at((slice){entry, sizeof entry}, PAK_NAME_BYTES);
        pack_member member = {.start = fields_u32(&f)};
        member.size = fields_u32(&f);
        if (!add_level_entity(p, (slice){entry, strnlen(entry, PAK_NAME_BYTES)}, member))
            return READ_NO_MEMORY;
    }
    return READ_SOUND;
}

/* These two lend minizip the file that is already open. */
static voidpf lend_file(voidpf file, const void *name, int mode)
{
    (void)name, (void)mode;
    return file;
}

static int keep_file(voidpf file, voidpf stream)
{
    (void)file, (void)stream;
    return 0;
}

static reading open_zip(pack *p)
{
    zlib_filefunc64_def functions;
    fill_fopen64_filefunc(&functions);
    functions.zopen64_file = lend_file;
    functions.zclose_file = keep_file;
    functions.opaque = p->file;
    errno = 0;
    p->zip = unzOpen2_64("", &functions);
    if (!p->zip)
        return errno == ENOMEM ? READ_NO_MEMORY : READ_DAMAGED;
    int status = unzGoToFirstFile(p->zip);
    for (size_t count = 0; status == UNZ_OK; status = unzGoToNextFile(p->zip)) {
        char name[ZIP_NAME_BYTES];
        unz_file_info64 info;
        unz64_file_pos place;
        if (++count > PACK_MAX_MEMBERS ||
            unzGetCurrentFileInfo64(p->zip, &info, name, sizeof name, NULL, 0, NULL, 0) != UNZ_OK ||
            unzGetFilePos64(p->zip, &place) != UNZ_OK)
            return READ_DAMAGED;
        pack_member member = {.size = info.uncompressed_size,
                              .start = place.pos_in_zip_directory,
                              .number = place.num_of_file};
        if (info.size_filename < sizeof name &&
            !add_level_entity(p, (slice){name, info.size_filename}, member))
            return READ_NO_MEMORY;
    }
    return status == UNZ_END_OF_LIST_OF_FILE ? READ_SOUND : READ_DAMAGED;
}

reading pack_open(pack *p, FILE *file)
{
    char header[PAK_HEADER_BYTES];
    *p = (pack){file};
    if (!file || !read_at(file, 0, header, sizeof header))
        return READ_DAMAGED;
    slice start = {header, sizeof header};
    return text_starts(start, "PACK") ? open_pak(p, start) : open_zip(p);
}

const pack_member *pack_find(pack *p, slice name)
{
    size_t number = table_get(&p->numbers, key_of(p, name));
    return number ? &p->members.items[number - 1] : NULL;
}

/* No more is inflated than its entry has said. */
static bool inflate_member(void *zip, const pack_member *member, char *bytes)
{
    unz64_file_pos place = {member->start, member->number};
    if (unzGoToFilePos64(zip, &place) != UNZ_OK || unzOpenCurrentFile(zip) != UNZ_OK)
        return false;
    bool whole = unzReadCurrentFile(zip, bytes, (unsigned)member->size) == (int)member->size;
    return unzCloseCurrentFile(zip) == UNZ_OK && whole;
}

reading pack_read(pack *p, const pack_member *member, blob *content)
{
    *content = (blob){0};
    if (member->size > PACK_MAX_MEMBER_BYTES)
        return READ_DAMAGED;
    *content = (blob){malloc((size_t)member->size + 1), (size_t)member->size};
    if (!content->bytes)
        return READ_NO_MEMORY;
    content->bytes[content->length] = '\0';
    bool whole = p->zip ? inflate_member(p->zip, member, content->bytes)
                        : read_at(p->file, member->start, content->bytes, content->length);
    return whole ? READ_SOUND : READ_DAMAGED;
}

void pack_close(pack *p)
{
    if (p->zip)
        unzClose(p->zip);
    if (p->file)
        fclose(p->file);
    free(p->members.items);
    table_free(&p->numbers);
    output_close(&p->key);
    *p = (pack){0};
}
