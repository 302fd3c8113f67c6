/* Recognising a file under any of its names, and working with paths and folders. */
#ifndef BASE_IDENTITY_H
#define BASE_IDENTITY_H

#include "base/hash.h"
#include "base/output.h"
#include "base/report.h"
#include "base/system.h"

bool is_folder(const char *path);
bool is_regular_file(const char *path);
/* Whether the path leads to a terminal, a pipe or a device, which can take one output after
 * another. */
bool is_stream(const char *path);

bool is_same_file(const char *a, const char *b);

/* The folder that holds what a path leads to, in memory from malloc; or NULL. */
char *final_folder(const char *path);

/* Sets `same` to whether writing to both paths would write one file, which need not exist yet.
 * Names that differ only in letter case are one file on Windows and macOS. False when memory has
 * run out. */
bool compare_targets(const char *a, const char *b, bool *same);

/* Puts a key that is the same for all the paths that would write one file, whether or not it
 * exists: its folder, where any links lead, and its name in lower case. False when memory has run
 * out. */
bool put_target_key(output *key, const char *path);

/* Makes the folders of a file's path, as far as they are missing. Each new folder's path is added
 * to `made`, with a NUL, unless that is NULL. */
bool make_folders_or_fail(const char *path, output *made, mapconv_report *report);

/* Puts the path, with slashes, that leads from one folder into another. Neither need exist. False
 * when memory has run out. */
bool put_relative_path(output *out, slice from, slice to);

/* A file set is a table of files or folders, by identity. Adding is false when memory has run
 * out. */
bool file_set_add(table *set, const char *path);
bool file_set_has(const table *set, const char *path);

#endif
