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
    char *target;      /* where any symbolic links lead */
    char *temporary;   /* NULL for a pipe or a device, which is written directly */
    int descriptor;
    int error; /* errno of the first failed write */
    bool replaces;
    bool made; /* the temporary file exists */
    const mapconv_options *options;
} file_writer;

/* Starts a file, or standard output if the path is NULL. The writer must not move after this. */
bool file_begin(file_writer *file, const char *path, const mapconv_options *options,
                mapconv_report *report);

/* Gets the bytes onto the disk and closes the file, but leaves it under its temporary name. A
 * failure is kept for file_end to report. */
bool file_settle(file_writer *file);

/* Puts the file in its place if it is `complete` and every write succeeded; else discards it. */
bool file_end(file_writer *file, bool complete, mapconv_report *report);

#endif
