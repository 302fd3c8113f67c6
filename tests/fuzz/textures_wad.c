/* Takes the input as a WAD, as a .wal and as a palette, and makes an image of all that is in it. */
#include "textures/containers/wad.h"
#include "textures/containers/wal.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void make_image(picture *p, const char *palette)
{
    static const char black[PALETTE_BYTES];
    output out = {0};
    if (!p->palette)
        p->palette = palette ? palette : black;
    if (put_picture(&out, p) != READ_SOUND || !output_close(&out))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    slice file = {(const char *)data, size};
    picture p;
    wad w;
    if (wal_picture(file, &p) && wal_facts_of(file).next_frame.length <= WAL_NAME_BYTES)
        make_image(&p, file_palette(file));
    if (!wad_open(file, &w))
        return 0;
    const char *palette = wad_palette(&w);
    for (size_t i = 0; i < w.lump_count; i++)
        if (wad_texture_name(&w, i).length && wad_picture(&w, i, &p))
            make_image(&p, palette);
    return 0;
}
