#include "base/identity.h"

#include <errno.h>
#include <stdlib.h>

bool mapconv_identify_file(const char *path, mapconv_identity *identity)
{
    return system_identify(path, identity) == KIND_REGULAR && identity->node;
}

bool is_folder(const char *path)
{
    return system_identify(path, &(mapconv_identity){0}) == KIND_FOLDER;
}

bool is_regular_file(const char *path)
{
    return system_identify(path, &(mapconv_identity){0}) == KIND_REGULAR;
}

/* Where a file has no identity, its path must do. An empty path is the working folder. */
static slice key_of(const char *path, mapconv_identity *identity)
{
    system_identify(*path ? path : ".", identity);
    return identity->node ? (slice){(const char *)identity, sizeof *identity} : text_of(path);
}

bool is_same_file(const char *a, const char *b)
{
    return text_equal(key_of(a, &(mapconv_identity){0}), key_of(b, &(mapconv_identity){0}));
}

static void cut_to_folder(char *path)
{
    path[folder_of(text_of(path)).length] = '\0';
}

char *final_folder(const char *path)
{
    char *target = system_follow_links(path);
    if (target)
        cut_to_folder(target);
    return target;
}

/* Links that go round in a circle lead to no file, and writing to them fails later. */
bool compare_targets(const char *a, const char *b, bool *same)
{
    mapconv_identity identity;
    *same = false;
    if (system_identify(a, &identity) == KIND_OTHER && identity.node)
        return true; /* a terminal or a pipe takes one output after another */
    char *first = system_follow_links(a);
    char *second = first ? system_follow_links(b) : NULL;
    bool ok = second || errno == ELOOP;
    *same = is_same_file(a, b);
    if (second && text_like(system_file_name(text_of(first)), system_file_name(text_of(second)))) {
        cut_to_folder(first);
        cut_to_folder(second);
        *same |= is_same_file(first, second);
    }
    free(first);
    free(second);
    return ok;
}

bool file_set_add(table *set, const char *path)
{
    table_entry *entry = table_add(set, key_of(path, &(mapconv_identity){0}));
    if (entry)
        entry->value = 1;
    return entry != NULL;
}

bool file_set_has(const table *set, const char *path)
{
    return table_get(set, key_of(path, &(mapconv_identity){0})) != 0;
}
