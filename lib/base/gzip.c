/* Inflating and deflating with zlib. An input may have several gzip members, and zeros after the
 * last. */
#include "base/gzip.h"

#include "base/array.h"

enum {
    GZIP_WINDOW = MAX_WBITS + 16, /* the 16 asks zlib for a gzip wrapper */
    LEVEL = 6,
    MEMORY_LEVEL = 8,
    UNKNOWN_SYSTEM = 255, /* the header's system, so that every platform writes the same bytes */
    PIECE_BYTES = 32 << 10,
    TRUSTED_BYTES = 64 << 20, /* inflated before the total size is checked against the limit */
};

static bool fail_corrupt(const z_stream *stream, size_t place, int status, mapconv_report *report)
{
    if (status == Z_MEM_ERROR)
        return false;
    if (status == Z_BUF_ERROR)
        return report_fail(report, NOWHERE, "bad-gzip",
                           "the gzip stream is cut short: it ends at byte %zu", place);
    return report_fail(report, NOWHERE, "bad-gzip", "the gzip stream is corrupt at byte %zu: %s",
                       place, stream->msg ? stream->msg : "bad data");
}

/* Tape and some downloads pad a file with zeros. */
static bool only_padding(const z_stream *stream)
{
    for (size_t i = 0; i < stream->avail_in; i++)
        if (stream->next_in[i])
            return false;
    return true;
}

/* Measures the rest of the stream without keeping it. A fault in the stream is left for
 * inflate_members to report. */
static bool is_too_large(z_stream *stream, size_t length)
{
    z_stream copy;
    int status = inflateCopy(&copy, stream);
    if (status != Z_OK)
        return false;
    while (status == Z_OK && length <= MAPCONV_MAX_INPUT_BYTES) {
        char piece[PIECE_BYTES];
        copy.next_out = (Bytef *)piece;
        copy.avail_out = sizeof piece;
        status = inflate(&copy, Z_NO_FLUSH);
        copy.next_out = NULL;
        length += sizeof piece - copy.avail_out;
        status = status == Z_STREAM_END && copy.avail_in ? inflateReset(&copy) : status;
    }
    inflateEnd(&copy);
    return length > MAPCONV_MAX_INPUT_BYTES;
}

static bool inflate_members(z_stream *stream, output *out, mapconv_report *report)
{
    size_t packed = stream->avail_in;
    for (bool is_counted = false; output_reserve(out, PIECE_BYTES + 1);) {
        stream->next_out = (Bytef *)out->bytes + out->length;
        stream->avail_out = PIECE_BYTES;
        int status = inflate(stream, Z_NO_FLUSH);
        out->length += PIECE_BYTES - stream->avail_out;
        if (out->length > MAPCONV_MAX_INPUT_BYTES)
            return fail_too_large(report);
        if (status == Z_OK && !is_counted && out->length > TRUSTED_BYTES) {
            is_counted = true;
            if (is_too_large(stream, out->length))
                return fail_too_large(report);
        }
        if (status == Z_STREAM_END && only_padding(stream))
            return true;
        if (status == Z_STREAM_END)
            status = inflateReset(stream);
        if (status != Z_OK)
            return fail_corrupt(stream, packed - stream->avail_in, status, report);
    }
    return false;
}

bool gzip_inflate(slice packed, blob *content, mapconv_report *report)
{
    z_stream stream = {.next_in = (const Bytef *)packed.bytes, .avail_in = (uInt)packed.length};
    if (inflateInit2(&stream, GZIP_WINDOW) != Z_OK)
        return false;
    output out = {0};
    bool ok = inflate_members(&stream, &out, report);
    inflateEnd(&stream);
    if (!ok) {
        output_close(&out);
        return false;
    }
    out.bytes[out.length] = '\0';
    *content = (blob){out.bytes, out.length};
    return true;
}

static bool drain(gzip_writer *gzip, int flush)
{
    do {
        char piece[PIECE_BYTES];
        gzip->stream.next_out = (Bytef *)piece;
        gzip->stream.avail_out = sizeof piece;
        deflate(&gzip->stream, flush);
        gzip->stream.next_out = NULL;
        size_t length = sizeof piece - gzip->stream.avail_out;
        if (length && !gzip->below->write(gzip->below->context, piece, length))
            return false;
    } while (gzip->stream.avail_out == 0);
    return true;
}

static bool compress_piece(void *context, const char *bytes, size_t length)
{
    gzip_writer *gzip = context;
    gzip->stream.next_in = (const Bytef *)bytes;
    gzip->stream.avail_in = (uInt)length;
    return drain(gzip, Z_NO_FLUSH);
}

bool gzip_begin(gzip_writer *gzip, const mapconv_sink *below)
{
    *gzip = (gzip_writer){
        .sink = {compress_piece, gzip}, .below = below, .header = {.os = UNKNOWN_SYSTEM}};
    if (deflateInit2(&gzip->stream, LEVEL, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return false;
    deflateSetHeader(&gzip->stream, &gzip->header);
    return true;
}

bool gzip_end(gzip_writer *gzip, bool complete)
{
    bool ok = complete && drain(gzip, Z_FINISH);
    deflateEnd(&gzip->stream);
    return ok;
}

size_t read_head(const char *path, char *bytes, unsigned most)
{
    gzFile file = gzopen(path, "rb");
    int length = file ? gzread(file, bytes, most) : 0;
    if (file)
        gzclose(file);
    return length > 0 ? (size_t)length : 0;
}
