#include "textures/loose.h"

#include <errno.h>
#include <stdlib.h>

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
#define STBI_ONLY_JPEG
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

/* A TGA has no signature. */
static pixel_form form_of(slice file)
{
    if (text_starts(file, PNG_SIGNATURE))
        return PIXELS_PNG;
    return text_starts(file, "\xff") ? PIXELS_JPEG : PIXELS_TGA;
}

reading loose_picture(slice file, picture *p)
{
    const size_t densest_tga = 64; /* pixels to the byte: a run of 128 takes two at least */
    int width;
    int height;
    int channels;
    errno = 0;
    if (!stbi_info_from_memory((const stbi_uc *)file.bytes, (int)file.length, &width, &height,
                               &channels))
        return failure();
    *p = (picture){(unsigned)width, (unsigned)height, form_of(file), file, NULL, channels % 2 == 0};
    bool sound = picture_has_sane_size(p) &&
                 (p->form != PIXELS_TGA || p->width * p->height / densest_tga <= file.length);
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
