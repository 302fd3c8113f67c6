/* Whole files in, and files out that appear complete or not at all. */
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

/* The error for input past that limit. Returns false. */
bool fail_too_large(mapconv_report *report);

typedef struct file_writer {
    mapconv_sink sink; /* write to this */
    const char *name;  /* for messages */
    char *target; /* where any symbolic links lead; NULL for a pipe or a device, which is written
                     directly */
    char *temporary;
    int descriptor;
    int error; /* errno of the first failed write */
    bool replaces;
    bool has_name; /* the temporary file has its name */
    bool is_committed;
    void (*on_temporary)(void *context, const char *path);
    void *context;
} file_writer;

/* Starts a file, or standard output if the path is NULL. The writer must not move until it is
 * settled. */
bool file_begin(file_writer *file, const char *path, const mapconv_options *options,
                mapconv_report *report);

/* Closes the file under its temporary name. A full disk may not show until a sync, so one that
 * `has_company` gets that even if it replaces nothing. */
bool file_close(file_writer *file, bool must_sync, mapconv_report *report);

bool file_commit(file_writer *file, mapconv_report *report);

/* Discards it unless it has been placed. Release the newest first, since whoever is told of
 * temporary files keeps them in a stack. */
void file_release(file_writer *file);

/* Those three: puts the file in its place if it is `complete` and every write succeeded; else
 * discards it. */
bool file_end(file_writer *file, bool complete, mapconv_report *report);

#endif
