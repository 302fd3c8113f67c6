#include "textures/folders.h"

#include "base/system.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#ifdef _WIN32
#define lstat stat
#endif

slice folders_join(folders *f, slice head, slice tail)
{
    slice path = arena_join(&f->memory, (slice[]){head, tail}, 2);
    f->failed |= !path.bytes;
    return path.bytes ? path : text_of("");
}

static int compare_in_any_case(slice a, slice b)
{
    for (size_t i = 0; i < a.length && i < b.length; i++)
        if (lower_case(a.bytes[i]) != lower_case(b.bytes[i]))
            return (unsigned char)lower_case(a.bytes[i]) - (unsigned char)lower_case(b.bytes[i]);
    return (a.length > b.length) - (a.length < b.length);
}

static int compare_names(const void *first, const void *second)
{
    const slice *a = first;
    const slice *b = second;
    int order = compare_in_any_case(*a, *b);
    return order ? order : memcmp(a->bytes, b->bytes, a->length);
}

static listing read_listing(folders *f, const char *folder)
{
    ARRAY(slice) names = {0};
    DIR *stream = opendir(*folder ? folder : ".");
    if (!stream) {
        f->failed |= errno == ENOMEM;
        return (listing){0};
    }
    for (const struct dirent *entry; !f->failed && (entry = readdir(stream));) {
        slice name = folders_join(f, text_of(entry->d_name), (slice){0});
        if (!text_is(name, ".") && !text_is(name, "..") && !array_push(&names, name))
            f->failed = true;
    }
    closedir(stream);
    if (names.count)
        qsort(names.items, names.count, sizeof(slice), compare_names);
    listing list = {arena_copy(&f->memory, names.items, names.count, sizeof(slice)), names.count};
    f->failed |= !list.names;
    free(names.items);
    return list;
}

listing folders_list(folders *f, slice folder)
{
    table_entry *entry = table_add(&f->numbers, folder);
    if (entry && !entry->value && array_push(&f->listings, read_listing(f, entry->key.bytes)))
        entry->value = f->listings.count;
    if (!entry || !entry->value)
        f->failed = true;
    return f->failed ? (listing){0} : f->listings.items[entry->value - 1];
}

/* The name as it is written if that is there, or else in another letter case; or null text. */
static slice look_up(listing list, slice name)
{
    size_t first = 0;
    for (size_t end = list.count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (compare_in_any_case(list.names[middle], name) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    slice found = {0};
    for (size_t i = first; i < list.count && text_like(list.names[i], name); i++)
        if (i == first || text_equal(list.names[i], name))
            found = list.names[i];
    return found;
}

slice path_take_part(slice *path)
{
    size_t length = 0;
    while (length < path->length && path->bytes[length] != '/' && path->bytes[length] != '\\')
        length++;
    slice part = text_head(*path, length);
    *path = text_after(*path, length + (length < path->length));
    return part;
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_regular_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool may_be_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) != 0 || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

/* Only names that a listing holds reach the system, so no text in a map can name a device. */
slice folders_find(folders *f, slice folder, slice name, confinement rule)
{
    while (name.length && !f->failed) {
        slice part = path_take_part(&name);
        if (!part.length || text_is(part, "."))
            continue;
        if (rule == STAY_INSIDE || !text_is(part, ".."))
            part = look_up(folders_list(f, folder), part);
        if (!part.bytes)
            break;
        slice path = folders_join(f, folder, part);
        if (rule == STAY_INSIDE && may_be_link(path.bytes))
            break;
        if (!name.length)
            return is_regular_file(path.bytes) ? path : (slice){0};
        folder = folders_join(f, path, text_of("/"));
    }
    return (slice){0};
}

void folders_free(folders *f)
{
    table_free(&f->numbers);
    free(f->listings.items);
    arena_free(&f->memory);
}

/* The device and the inode. Where files have no inode, as on Windows, the path must do. */
static slice identity_of(const char *path, uint64_t numbers[2])
{
    struct stat status;
    if (stat(path, &status) != 0 || !status.st_ino)
        return text_of(path);
    numbers[0] = (uint64_t)status.st_dev;
    numbers[1] = (uint64_t)status.st_ino;
    return (slice){(const char *)numbers, 2 * sizeof *numbers};
}

bool is_same_file(const char *a, const char *b)
{
    return text_equal(identity_of(a, (uint64_t[2]){0}), identity_of(b, (uint64_t[2]){0}));
}

bool file_set_add(table *set, const char *path)
{
    table_entry *entry = table_add(set, identity_of(path, (uint64_t[2]){0}));
    if (entry)
        entry->value = 1;
    return entry != NULL;
}

bool file_set_has(const table *set, const char *path)
{
    return table_get(set, identity_of(path, (uint64_t[2]){0})) != 0;
}
