/* A file that exists is known by its device and node. A file that is still to be written is known
 * by the identity of its folder and by its name. */
#include "base/identity.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

bool mapconv_identify_file(const char *path, mapconv_identity *identity)
{
    return identity && system_identify(path, identity) == KIND_REGULAR && identity->node;
}

bool is_folder(const char *path)
{
    return system_identify(path, &(mapconv_identity){0}) == KIND_FOLDER;
}

bool is_regular_file(const char *path)
{
    return system_identify(path, &(mapconv_identity){0}) == KIND_REGULAR;
}

bool is_stream(const char *path)
{
    mapconv_identity identity;
    return system_identify(path, &identity) == KIND_OTHER && identity.node;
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
bool put_target_key(output *key, const char *path)
{
    char *target = system_follow_links(path);
    if (!target && errno == ENOMEM)
        return false;
    slice name = text_of(target ? target : path);
    output folder = {0};
    put_text(&folder, folder_of(name));
    put_char(&folder, '\0');
    if (!folder.failed)
        put_text(key, key_of(folder.bytes, &(mapconv_identity){0}));
    put_char(key, '\0');
    put_lower_case(key, system_file_name(name));
    free(target);
    return output_close(&folder) && !key->failed;
}

bool compare_targets(const char *a, const char *b, bool *same)
{
    output keys[2] = {{0}};
    bool ok = put_target_key(&keys[0], a) && put_target_key(&keys[1], b);
    *same = !is_stream(a) &&
            (is_same_file(a, b) || text_equal(output_text(&keys[0]), output_text(&keys[1])));
    output_close(&keys[0]);
    output_close(&keys[1]);
    return ok;
}

static bool make_folder(const char *path, output *made)
{
    if (is_folder(path))
        return true;
    if (made)
        put_text(made, (slice){path, strlen(path) + 1});
    errno = made && made->failed ? ENOMEM : ENOTDIR;
    return errno != ENOMEM && !is_regular_file(path) && system_make_folder(path);
}

static bool make_folders_for(const char *path, output *made)
{
    output folder = {0};
    bool ok = true;
    for (size_t end = 2; ok && end <= folder_of(text_of(path)).length; end++) {
        if (system_file_name((slice){path, end}).length)
            continue;
        folder.length = 0;
        put_text(&folder, (slice){path, end - 1});
        put_char(&folder, '\0');
        errno = ENOMEM;
        ok = !folder.failed && make_folder(folder.bytes, made);
    }
    int error = errno;
    output_close(&folder);
    errno = error;
    return ok;
}

bool make_folders_or_fail(const char *path, output *made, mapconv_report *report)
{
    return make_folders_for(path, made) ||
           (errno != ENOMEM &&
            report_fail(report, NOWHERE, "cannot-write", "cannot make the folder for '%s': %s",
                        SHOWN_PATH(path), strerror(errno)));
}

static bool is_separator(char c)
{
    return !system_file_name((slice){&c, 1}).length;
}

/* Puts the names of a path with a slash after each, and resolves "." and "..". */
static void put_names(output *out, slice path)
{
    for (size_t length; path.length; path = text_after(path, length + (length < path.length))) {
        for (length = 0; length < path.length && !is_separator(path.bytes[length]);)
            length++;
        slice name = text_head(path, length);
        if (text_is(name, ".."))
            out->length =
                folder_of(text_head(output_text(out), out->length - (out->length > 0))).length;
        put_text(out, text_is_among(name, ". ..") ? (slice){0} : name);
        put(out, !length || text_is_among(name, ". ..") ? "" : "/");
    }
}

static void put_full_path(output *out, slice folder)
{
    bool is_full = system_is_full_path(folder);
    char *working = is_full ? NULL : getcwd(NULL, 0);
    out->failed |= !is_full && !working;
    put_names(out, text_of(working ? working : ""));
    put_names(out, folder);
    free(working);
}

bool put_relative_path(output *out, slice from, slice to)
{
    output full[2] = {{0}};
    put_full_path(&full[0], from);
    put_full_path(&full[1], to);
    size_t shared = 0;
    for (size_t i = 0;
         i < full[0].length && i < full[1].length && full[0].bytes[i] == full[1].bytes[i]; i++)
        shared = full[0].bytes[i] == '/' ? i + 1 : shared;
    bool is_other_drive = !shared && system_is_full_path(output_text(&full[1]));
    for (size_t i = shared; !is_other_drive && i < full[0].length; i++)
        put(out, full[0].bytes[i] == '/' ? "../" : "");
    put_text(out, text_after(output_text(&full[1]), shared));
    bool ok = output_close(&full[0]);
    return output_close(&full[1]) && ok;
}

bool file_set_add(table *set, const char *path)
{
    return table_set(set, key_of(path, &(mapconv_identity){0}), 1);
}

bool file_set_has(const table *set, const char *path)
{
    return table_get(set, key_of(path, &(mapconv_identity){0})) != 0;
}
