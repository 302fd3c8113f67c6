#include "textures/loose.h"

#include <errno.h>
#include <stdlib.h>
#include <zlib.h>

/* stb_image fails alike for a damaged file and for want of memory, so errno tells them apart. */
static void *noted(void *memory)
{
    if (!memory)
        errno = ENOMEM;
    return memory;
}

/* The memory is zeroed because stb_image leaves unset the rows that a short TGA lacks. */
#define STBI_MALLOC(size) noted(calloc(1, (size)))
#define STBI_REALLOC(memory, size) noted(realloc((memory), (size)))
#define STBI_FREE(memory) free(memory)
#define STBI_MAX_DIMENSIONS PICTURE_MAX_SIDE
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_STDIO
#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__ /* the library is not ours to lint */
#define STB_IMAGE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function" /* it declares some that it leaves out */
#include <stb/stb_image.h>

static reading failure(void)
{
    return errno == ENOMEM ? READ_NO_MEMORY : READ_DAMAGED;
}

static unsigned big_endian_at(slice bytes, size_t at)
{
    return (unsigned)(uint8_t)bytes.bytes[at] << 8 | (uint8_t)bytes.bytes[at + 1];
}

static uint32_t big_word_at(slice bytes, size_t at)
{
    return (uint32_t)big_endian_at(bytes, at) << 16 | big_endian_at(bytes, at + 2);
}

/* Whether every chunk is there and has its checksum, from the pixels to the end mark. */
static bool png_is_whole(slice file)
{
    enum {
        WORD = 4,
        FRAMING = 3 * WORD, /* a length and a type before the data, and a checksum after it */
    };
    bool has_pixels = false;
    for (slice rest = text_after(file, strlen(PNG_SIGNATURE)); rest.length >= FRAMING;) {
        size_t length = big_word_at(rest, 0);
        if (length > rest.length - FRAMING)
            return false;
        slice chunk = {rest.bytes + WORD, WORD + length};
        if (crc32(0, (const Bytef *)chunk.bytes, (uInt)chunk.length) !=
            big_word_at(rest, WORD + chunk.length))
            return false;
        if (text_starts(chunk, "IEND"))
            return has_pixels;
        has_pixels |= text_starts(chunk, "IDAT");
        rest = text_after(rest, FRAMING + length);
    }
    return false;
}

/* The end mark cannot occur within the coded pixels, but some programs write more after it. */
static bool jpeg_has_end(slice frame)
{
    const unsigned end_of_image = 0xffd9;
    for (size_t end = frame.length; end >= 2; end--)
        if (big_endian_at(frame, end - 2) == end_of_image)
            return true;
    return false;
}

/* Steps from segment to segment, up to the start of the frame. stb_image is not asked, because
 * version 2.27 builds the Huffman tables on the way, and writes past the end of a damaged one. */
static reading jpeg_picture(slice file, picture *p)
{
    enum {
        BASELINE = 0xffc0,
        PROGRESSIVE = 0xffc2, /* the last of the kinds that viewers show */
        FILLER = 0xffff,
        FRAME_HEIGHT = 5,
        FRAME_WIDTH = 7,
    };
    for (size_t at = 2; at + FRAME_WIDTH + 2 <= file.length && file.bytes[at] == '\xff';) {
        unsigned marker = big_endian_at(file, at);
        if (marker >= BASELINE && marker <= PROGRESSIVE) {
            *p = (picture){.width = big_endian_at(file, at + FRAME_WIDTH),
                           .height = big_endian_at(file, at + FRAME_HEIGHT),
                           .form = PIXELS_JPEG,
                           .bytes = file};
            bool sound = picture_has_sane_size(p) && jpeg_has_end(text_after(file, at));
            return sound ? READ_SOUND : READ_DAMAGED;
        }
        at += marker == FILLER ? 1 : 2 + big_endian_at(file, at + 2);
    }
    return READ_DAMAGED;
}

reading loose_picture(slice file, picture *p)
{
    if (text_starts(file, "\xff\xd8"))
        return jpeg_picture(file, p);
    int width;
    int height;
    int channels;
    errno = 0;
    if (!stbi_info_from_memory((const stbi_uc *)file.bytes, (int)file.length, &width, &height,
                               &channels))
        return failure();
    pixel_form form = text_starts(file, PNG_SIGNATURE) ? PIXELS_PNG : PIXELS_TGA;
    *p = (picture){(unsigned)width, (unsigned)height, form, file, NULL, channels % 2 == 0};
    const size_t densest_tga = 64; /* pixels to the byte: a run of 128 takes two at least */
    bool sound = picture_has_sane_size(p) &&
                 (form == PIXELS_PNG ? png_is_whole(file)
                                     : (size_t)p->width * p->height / densest_tga <= file.length);
    return sound ? READ_SOUND : READ_DAMAGED;
}

reading tga_unpack(slice file, bitmap *image)
{
    int unused;
    errno = 0;
    image->pixels = (rgba *)stbi_load_from_memory((const stbi_uc *)file.bytes, (int)file.length,
                                                  &unused, &unused, &unused, STBI_rgb_alpha);
    return image->pixels ? READ_SOUND : failure();
}
