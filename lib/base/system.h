/* The few file operations that POSIX and Windows do differently. Failures set errno. */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include "base/text.h"

#include <fcntl.h>
#include <sys/stat.h>

#ifdef _WIN32
#define SYSTEM_OPEN_FLAGS (O_BINARY | O_NOINHERIT)
#else
#define SYSTEM_OPEN_FLAGS O_CLOEXEC
#endif

/* Stops a standard stream from translating line ends. Returns the descriptor. */
int system_binary(int descriptor);

/* A path's last part. */
slice system_file_name(slice path);

bool system_is_full_path(slice path);

/* A path without its last part. */
static inline slice folder_of(slice path)
{
    return text_head(path, path.length - system_file_name(path).length);
}

/* The file that a path leads to, which need not exist, in memory from malloc; or NULL. */
char *system_follow_links(const char *path);

bool system_is_link(const char *path);

typedef enum file_kind {
    KIND_OTHER, /* a device, a pipe, or no file at all */
    KIND_REGULAR,
    KIND_FOLDER,
} file_kind;

/* The kind and the identity of what a path leads to, or of standard input if it is NULL. The
 * identity's node is 0 where the file system has none. */
file_kind system_identify(const char *path, mapconv_identity *identity);

bool system_may_write(const char *path);

/* Opens a new file for writing, which must not exist. Only its owner may read a `private` one. */
int system_create(const char *path, bool private);

/* Opens a new file in that folder with no name, so that nothing is left of it if the process is
 * killed. Returns -1 on the many systems that cannot. system_give_name works until the file is
 * closed. */
int system_create_unnamed(const char *folder, bool private);
bool system_give_name(int descriptor, const char *path);

/* Gives a new file the mode, and if possible the owner and the extended attributes, of the one that
 * it will replace. */
bool system_copy_mode(int descriptor, const char *old_path, const struct stat *old);

/* A hash that changes whenever the file is written or replaced. */
uint64_t system_stamp(const char *path);

/* Makes one folder. A folder that exists already is no failure. */
bool system_make_folder(const char *path);

/* Fills in random bytes, or leaves the bytes as they are if the system has none to give. */
void system_random(void *bytes, size_t count);

bool system_sync(int descriptor);

/* Renames over any existing file, in one step. */
bool system_replace(const char *from, const char *to);

#endif
