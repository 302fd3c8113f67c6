/* The file operations of system.h on Windows. Paths are UTF-8 here too, since the command's
 * manifest makes that the process's code page. */
#define _CRT_RAND_S /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "base/system.h"

#include "base/hash.h"

#include <direct.h>
#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

static bool set_errno(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
        errno = ENOENT;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    default:
        errno = EACCES;
    }
    return false;
}

int system_binary(int descriptor)
{
    _setmode(descriptor, O_BINARY);
    return descriptor;
}

slice system_file_name(slice path)
{
    slice name = text_last_part(path);
    bool after_drive = name.length == path.length && name.length >= 2 && name.bytes[1] == ':';
    return text_after(name, after_drive ? 2 : 0);
}

bool system_is_full_path(slice path)
{
    return text_has_any(text_head(path, 1), "/\\") || (path.length >= 2 && path.bytes[1] == ':');
}

/* Some drives cannot tell a file's final name; those have no links either. */
char *system_follow_links(const char *path)
{
    HANDLE file = CreateFileA(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    bool linked =
        file != INVALID_HANDLE_VALUE && GetFileAttributesA(path) & FILE_ATTRIBUTE_REPARSE_POINT;
    DWORD size = linked ? GetFinalPathNameByHandleA(file, NULL, 0, 0) : 0;
    char *target = size ? calloc(size + 1, 1) : _strdup(path);
    if (size && target)
        GetFinalPathNameByHandleA(file, target, size + 1, 0);
    if (file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    return target;
}

/* A file in a cloud folder is a reparse point too, but does not stand for another name. */
bool system_is_link(const char *path)
{
    WIN32_FIND_DATAA found;
    HANDLE search = FindFirstFileA(path, &found);
    if (search == INVALID_HANDLE_VALUE)
        return false;
    FindClose(search);
    return found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(found.dwReserved0);
}

file_kind system_identify(const char *path, mapconv_identity *identity)
{
    const DWORD folders_too = FILE_FLAG_BACKUP_SEMANTICS;
    HANDLE file = path ? CreateFileA(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, folders_too, NULL)
                       : GetStdHandle(STD_INPUT_HANDLE);
    BY_HANDLE_FILE_INFORMATION found = {0};
    bool on_disk = file != INVALID_HANDLE_VALUE && GetFileType(file) == FILE_TYPE_DISK &&
                   GetFileInformationByHandle(file, &found);
    if (path && file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    *identity = (mapconv_identity){found.dwVolumeSerialNumber,
                                   (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow};
    if (!on_disk)
        return KIND_OTHER;
    return found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? KIND_FOLDER : KIND_REGULAR;
}

bool system_may_write(const char *path)
{
    const int writable = 2;
    return _access(path, writable) == 0;
}

/* Unlike open, CreateFile lets an interrupt's handler delete the file while it is being written. */
int system_create(const char *path, bool private)
{
    (void)private;
    HANDLE file =
        CreateFileA(path, GENERIC_WRITE, SHARE_ALL, NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file != INVALID_HANDLE_VALUE)
        return _open_osfhandle((intptr_t)file, O_WRONLY | O_BINARY);
    set_errno();
    return -1;
}

int system_create_unnamed(const char *folder, bool private)
{
    (void)folder, (void)private;
    return -1;
}

bool system_give_name(int descriptor, const char *path)
{
    (void)descriptor, (void)path;
    return false;
}

uint64_t system_stamp(const char *path)
{
    WIN32_FILE_ATTRIBUTE_DATA found;
    if (!GetFileAttributesExA(path, GetFileExInfoStandard, &found))
        return 0;
    return hash_word(
        hash_word(hash_word(0, found.nFileSizeLow), found.ftLastWriteTime.dwHighDateTime),
        found.ftLastWriteTime.dwLowDateTime);
}

/* A file has the permissions of its folder, and a read-only one is never replaced. */
bool system_copy_mode(int descriptor, const char *old_path, const struct stat *old)
{
    (void)descriptor, (void)old_path, (void)old;
    return true;
}

bool system_sync(int descriptor)
{
    return _commit(descriptor) == 0;
}

bool system_replace(const char *from, const char *to)
{
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) || set_errno();
}

/* A drive's name, which the path of any folder on it starts with, cannot be made. */
bool system_make_folder(const char *path)
{
    return _mkdir(path) == 0 || GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

void system_random(void *bytes, size_t count)
{
    for (unsigned word = 0; count && rand_s(&word) == 0; count--)
        ((unsigned char *)bytes)[count - 1] = (unsigned char)word;
}
