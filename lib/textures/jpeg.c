/* libjpeg reports an error through a handler that must not return, so each reading has a setjmp. */
#include "textures/jpeg.h"

#include <setjmp.h>
#include <stdio.h>

/* libjpeg's headers need stdio.h before them. */
#include <jerror.h>
#include <jpeglib.h>

enum {
    /* A scan of a few bytes can cost a pass over the whole image. Encoders write about ten. */
    MOST_SCANS = 100
};

typedef struct jpeg_reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
} jpeg_reader;

/* Replaces libjpeg's handler of errors, which prints and exits. */
static void give_up(j_common_ptr jpeg)
{
    jpeg_reader *r = jpeg->client_data;
    longjmp(r->escape, 1);
}

/* Where pixels are lost, libjpeg only warns and makes up others. So every warning is an error,
 * apart from those that lose no pixels. */
static void fail_on_warning(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                    code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless)
        give_up(jpeg);
}

static void limit_scans(j_common_ptr jpeg)
{
    const jpeg_reader *r = jpeg->client_data;
    if (r->jpeg.input_scan_number > MOST_SCANS)
        give_up(jpeg);
}

static void read_up_to_pixels(jpeg_reader *r, slice file)
{
    r->jpeg.client_data = r;
    r->jpeg.err = jpeg_std_error(&r->errors);
    r->errors.error_exit = give_up;
    r->errors.emit_message = fail_on_warning;
    jpeg_create_decompress(&r->jpeg);
    r->progress.progress_monitor = limit_scans;
    r->jpeg.progress = &r->progress;
    jpeg_mem_src(&r->jpeg, (const unsigned char *)file.bytes, (unsigned long)file.length);
    jpeg_read_header(&r->jpeg, TRUE);
}

static reading close_reader(jpeg_reader *r, bool sound)
{
    int code = r->errors.msg_code;
    jpeg_destroy_decompress(&r->jpeg);
    if (code == JERR_OUT_OF_MEMORY || code == JERR_NO_BACKING_STORE)
        return READ_NO_MEMORY;
    return sound ? READ_SOUND : READ_DAMAGED;
}

/* libjpeg finds the end marker only by decoding. The marker cannot occur within the coded pixels,
 * but some programs write more after it. */
static bool has_end_marker(const struct jpeg_source_mgr *rest)
{
    for (size_t end = rest->bytes_in_buffer; end >= 2; end--)
        if (rest->next_input_byte[end - 2] == 0xff && rest->next_input_byte[end - 1] == JPEG_EOI)
            return true;
    return false;
}

static bool read_size(jpeg_reader *r, picture *p)
{
    if (setjmp(r->escape))
        return false;
    read_up_to_pixels(r, p->bytes);
    p->width = r->jpeg.image_width;
    p->height = r->jpeg.image_height;
    /* Exports take the file as it is, and viewers do not show arithmetic coding. */
    return picture_has_sane_size(p) && !r->jpeg.arith_code && has_end_marker(r->jpeg.src);
}

reading read_jpeg_header(slice file, picture *p)
{
    jpeg_reader r = {0};
    *p = (picture){.form = PIXELS_JPEG, .bytes = file};
    return close_reader(&r, read_size(&r, p));
}

/* libjpeg does not turn CMYK into RGB. Files store each ink as the light that it lets through. */
static rgba color_of(const JSAMPLE *samples, bool is_cmyk)
{
    unsigned light = is_cmyk ? samples[3] : 255;
    return (rgba){(uint8_t)(samples[0] * light / 255), (uint8_t)(samples[1] * light / 255),
                  (uint8_t)(samples[2] * light / 255), 255};
}

static void copy_rows(j_decompress_ptr jpeg, bitmap *image)
{
    bool is_cmyk = jpeg->out_color_space == JCS_CMYK;
    size_t channels = is_cmyk ? 4 : 3;
    jpeg->out_color_space = is_cmyk ? JCS_CMYK : JCS_RGB;
    jpeg_start_decompress(jpeg);
    JSAMPARRAY row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE,
                                             (JDIMENSION)(image->width * channels), 1);
    for (size_t y = 0; y < image->height; y++) {
        jpeg_read_scanlines(jpeg, row, 1);
        for (size_t x = 0; x < image->width; x++)
            image->pixels[y * image->width + x] = color_of(*row + x * channels, is_cmyk);
    }
    jpeg_finish_decompress(jpeg);
}

static bool read_rows(jpeg_reader *r, slice file, bitmap *image)
{
    if (setjmp(r->escape))
        return false;
    read_up_to_pixels(r, file);
    copy_rows(&r->jpeg, image);
    return true;
}

reading decode_jpeg(slice file, bitmap *image)
{
    jpeg_reader r = {0};
    return close_reader(&r, read_rows(&r, file, image));
}
