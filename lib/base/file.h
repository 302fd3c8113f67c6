/* Reading whole files, and writing files that appear complete or not at all. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/report.h"

/* Bytes from malloc, followed by a NUL. */
typedef struct blob {
    char *bytes;
    size_t length;
} blob;

static inline slice blob_text(blob b)
{
    return (slice){b.bytes, b.length};
}

/* Reads a file, or standard input if the path is NULL, up to MAPCONV_MAX_INPUT_BYTES. */
bool file_read(const char *path, blob *content, mapconv_report *report);

/* Sets the error for input past MAPCONV_MAX_INPUT_BYTES. Returns false. */
bool fail_too_large(mapconv_report *report);

typedef struct file_writer {
    mapconv_sink sink; /* takes the file's content */
    const char *name;  /* the path as it was given, for messages */
    char *target;      /* the path after symbolic links; NULL for a pipe or a device */
    char *temporary;
    int descriptor;
    int error; /* errno of the first failed write */
    bool replaces;
    bool has_name; /* the temporary file has a name in its folder */
    bool is_committed;
    void (*on_temporary)(void *context, const char *path);
    void *context;
} file_writer;

/* Starts a file, or standard output if the path is NULL. The writer must not move until
 * file_close. */
bool file_begin(file_writer *file, const char *path, const mapconv_options *options,
                mapconv_report *report);

/* Closes the file under its temporary name. A file that replaces another is synced first. Set
 * `must_sync` for one of several that belong together, since a full disk may not show until a
 * sync. */
bool file_close(file_writer *file, bool must_sync, mapconv_report *report);

/* Renames a closed file to its target. */
bool file_commit(file_writer *file, mapconv_report *report);

/* Frees the writer, and deletes the file unless it has been committed. Release the newest file
 * first, since on_temporary's receiver keeps the names in a stack. */
void file_release(file_writer *file);

/* Closes, commits and releases the file. It is discarded unless it is `complete` and every write
 * succeeded. */
bool file_end(file_writer *file, bool complete, mapconv_report *report);

#endif
