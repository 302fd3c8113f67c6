/* Gzip: a layer under every format. */
#ifndef BASE_GZIP_H
#define BASE_GZIP_H

#include "base/file.h"

#define ZLIB_CONST
#include <zlib.h>

static inline bool is_gzip(slice input)
{
    return text_starts(input, "\x1f\x8b");
}

/* Inflates up to MAPCONV_MAX_INPUT_BYTES. */
bool gzip_inflate(slice packed, blob *content, mapconv_report *report);

typedef struct gzip_writer {
    mapconv_sink sink; /* write to this */
    const mapconv_sink *below;
    z_stream stream;
    gz_header header;
} gzip_writer;

/* The writer must not move after this. */
bool gzip_begin(gzip_writer *gzip, const mapconv_sink *below);

/* Finishes the stream if it is `complete`, and frees. */
bool gzip_end(gzip_writer *gzip, bool complete);

/* The first bytes of a file, unpacked if they are packed. Returns how many there are. */
size_t read_head(const char *path, char *bytes, unsigned most);

#endif
