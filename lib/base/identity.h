/* Knowing a file by all its names. */
#ifndef BASE_IDENTITY_H
#define BASE_IDENTITY_H

#include "base/hash.h"
#include "base/system.h"

bool is_folder(const char *path);
bool is_regular_file(const char *path);
bool is_same_file(const char *a, const char *b);

/* The folder that holds what a path leads to, in memory from malloc; or NULL. */
char *final_folder(const char *path);

/* Whether writing to both would write one file, which need not exist yet. Names that differ only in
 * letter case are one file on Windows and macOS. False when memory has run out. */
bool compare_targets(const char *a, const char *b, bool *same);

/* A set of files or folders. Adding is false when memory has run out. */
bool file_set_add(table *set, const char *path);
bool file_set_has(const table *set, const char *path);

#endif
