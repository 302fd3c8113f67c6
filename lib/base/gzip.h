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
    mapconv_sink sink; /* takes the bytes to compress */
    const mapconv_sink *below;
    z_stream stream;
    gz_header header;
} gzip_writer;

/* Starts a stream that goes to `below`. The writer must not move until gzip_end. */
bool gzip_begin(gzip_writer *gzip, const mapconv_sink *below);

/* Finishes the stream if it is `complete`, and frees the writer. */
bool gzip_end(gzip_writer *gzip, bool complete);

/* Reads the first bytes of a file, inflated if it is compressed. Returns how many there are. */
size_t read_head(const char *path, char *bytes, unsigned most);

#endif
