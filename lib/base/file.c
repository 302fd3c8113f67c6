/* Reading and writing files.
 *
 * An output is written to a temporary file in its target's folder, and then renamed over the
 * target. Where the system allows, the temporary file has no name until it is closed, so a killed
 * process leaves nothing behind. A pipe or a device is written directly. */
#include "base/file.h"

#include "base/hash.h"
#include "base/identity.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FIRST_PIPE_BYTES = 64 << 10,
    NAME_ATTEMPTS = 1000,
};

bool fail_too_large(mapconv_report *report)
{
    return report_fail(report, NOWHERE, "too-large", "the input is over the limit of %d MiB",
                       MAPCONV_MAX_INPUT_BYTES >> 20);
}

static bool fail_to_read(mapconv_report *report)
{
    return report_fail(report, NOWHERE, "cannot-read", "cannot read it: %s", strerror(errno));
}

/* `room` is one more than the size expected, so that the end is seen without growing. */
static bool read_all(int descriptor, size_t room, blob *content, mapconv_report *report)
{
    content->bytes = allocate_large(room + 1);
    while (content->bytes) {
        ssize_t got =
            read(descriptor, content->bytes + content->length, (unsigned)(room - content->length));
        if (got < 0 && errno != EINTR)
            return fail_to_read(report);
        if (got == 0) {
            content->bytes[content->length] = '\0';
            return true;
        }
        content->length += got < 0 ? 0 : (size_t)got;
        if (content->length > MAPCONV_MAX_INPUT_BYTES)
            return fail_too_large(report);
        if (content->length == room) {
            room = room > MAPCONV_MAX_INPUT_BYTES / 2 ? MAPCONV_MAX_INPUT_BYTES + 1U : room * 2;
            char *grown = realloc(content->bytes, room + 1);
            if (!grown)
                break;
            content->bytes = grown;
        }
    }
    return false;
}

bool file_read(const char *path, blob *content, mapconv_report *report)
{
    *content = (blob){0};
    int descriptor = path ? open(path, O_RDONLY | SYSTEM_OPEN_FLAGS) : system_binary(STDIN_FILENO);
    struct stat status;
    bool ok;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        ok = fail_to_read(report);
    else if (!S_ISREG(status.st_mode))
        ok = read_all(descriptor, FIRST_PIPE_BYTES, content, report);
    else if (status.st_size > MAPCONV_MAX_INPUT_BYTES)
        ok = fail_too_large(report);
    else
        ok = read_all(descriptor, (size_t)status.st_size + 1, content, report);
    if (path && descriptor >= 0)
        close(descriptor);
    if (!ok) {
        free(content->bytes);
        *content = (blob){0};
    }
    return ok;
}

static bool write_all(void *context, const char *bytes, size_t length)
{
    file_writer *file = context;
    while (length && !file->error) {
        ssize_t done = write(file->descriptor, bytes, (unsigned)length);
        if (done < 0) {
            file->error = errno == EINTR ? 0 : errno;
            continue;
        }
        bytes += done;
        length -= (size_t)done;
    }
    return !file->error;
}

static void announce(const file_writer *file, const char *temporary)
{
    if (file->on_temporary)
        file->on_temporary(file->context, temporary);
}

/* Gives the temporary file a name, and creates it unless it is open already. The name is beside the
 * target, since a rename cannot cross file systems. */
static bool name_temporary(file_writer *file)
{
    slice target = text_of(file->target);
    int folder = (int)folder_of(target).length;
    size_t size = (size_t)folder + 64;
    file->temporary = malloc(size);
    for (unsigned attempt = 0; file->temporary && attempt < NAME_ATTEMPTS; attempt++) {
        snprintf(file->temporary, size, "%.*s.mapconv-%ld-%x.tmp", folder, file->target,
                 (long)getpid(), (unsigned)hash_text(attempt, target));
        announce(file, file->temporary);
        if (file->descriptor >= 0)
            file->has_name = system_give_name(file->descriptor, file->temporary);
        else
            file->has_name =
                (file->descriptor = system_create(file->temporary, file->replaces)) >= 0;
        if (file->has_name)
            return true;
        int error = errno;
        announce(file, NULL);
        errno = error;
        if (error != EEXIST)
            break;
    }
    return false;
}

static bool open_temporary(file_writer *file)
{
    char *folder = final_folder(file->target);
    if (!folder)
        return false;
    file->descriptor = system_create_unnamed(*folder ? folder : ".", file->replaces);
    free(folder);
    return file->descriptor >= 0 || name_temporary(file);
}

static bool open_target(file_writer *file, const char *path)
{
    struct stat status;
    file->replaces = stat(path, &status) == 0;
    if (file->replaces && !S_ISREG(status.st_mode)) {
        file->descriptor = open(path, O_WRONLY | SYSTEM_OPEN_FLAGS);
        return file->descriptor >= 0;
    }
    /* A rename would go through, but whoever made the file read-only meant to keep it. */
    if (file->replaces && !system_may_write(path))
        return false;
    file->target = system_follow_links(path);
    return file->target && open_temporary(file) &&
           (!file->replaces || system_copy_mode(file->descriptor, path, &status));
}

bool file_begin(file_writer *file, const char *path, const mapconv_options *options,
                mapconv_report *report)
{
    *file = (file_writer){.sink = {write_all, file},
                          .name = path,
                          .descriptor = -1,
                          .on_temporary = options->on_temporary,
                          .context = options->context};
    if (!path)
        file->descriptor = system_binary(STDOUT_FILENO);
    if (!path || open_target(file, path))
        return true;
    file->error = errno ? errno : ENOMEM;
    return file_end(file, false, report);
}

static void check(file_writer *file, bool succeeded)
{
    if (!succeeded && !file->error)
        file->error = errno;
}

static bool report_write_error(const file_writer *file, mapconv_report *report)
{
    if (!file->error || file->error == ENOMEM)
        return !file->error;
    return report_fail(report, NOWHERE, "cannot-write", "cannot write %s: %s",
                       SHOWN_PATH(file->name ? file->name : "standard output"),
                       strerror(file->error));
}

/* Without the sync, a crash could leave neither the old file nor the new one. */
bool file_close(file_writer *file, bool must_sync, mapconv_report *report)
{
    if (file->name && file->descriptor >= 0) {
        if (file->target && !file->error && (file->replaces || must_sync))
            check(file, system_sync(file->descriptor));
        if (file->target && !file->error && !file->has_name)
            check(file, name_temporary(file));
        check(file, close(file->descriptor) == 0);
        file->descriptor = -1;
    }
    return report_write_error(file, report);
}

bool file_commit(file_writer *file, mapconv_report *report)
{
    if (file->has_name) {
        file->is_committed = system_replace(file->temporary, file->target);
        check(file, file->is_committed);
    }
    return report_write_error(file, report);
}

void file_release(file_writer *file)
{
    if (file->name && file->descriptor >= 0)
        close(file->descriptor);
    if (file->has_name && !file->is_committed)
        unlink(file->temporary);
    if (file->has_name)
        announce(file, NULL);
    free(file->temporary);
    free(file->target);
}

bool file_end(file_writer *file, bool complete, mapconv_report *report)
{
    bool ok = report_write_error(file, report) && complete && file_close(file, false, report) &&
              file_commit(file, report);
    file_release(file);
    return ok;
}
