#include "textures/loose.h"

#include "textures/bmp.h"
#include "textures/jpeg.h"
#include "textures/pcx.h"
#include "textures/png.h"
#include "textures/tga.h"

reading loose_picture(slice file, picture *p)
{
    if (text_starts(file, PNG_SIGNATURE))
        return read_png_header(file, p);
    if (text_starts(file, BMP_SIGNATURE))
        return read_bmp_header(file, p);
    if (is_pcx(file))
        return read_pcx_header(file, p);
    /* A TGA has no signature. */
    return text_starts(file, JPEG_SIGNATURE) ? read_jpeg_header(file, p) : read_tga_header(file, p);
}
