/* The games' own texture files: WAD2, WAD3, GameStudio's WAD7, .wal and palettes.
 *
 * Nothing is allocated. Results point into the file, and have been checked to lie within it. */
#ifndef TEXTURES_WAD_H
#define TEXTURES_WAD_H

#include "textures/picture.h"

enum {
    WAD_NAME_BYTES = 16
};

typedef struct wad {
    slice file;
    char version; /* '2', '3' or '7' */
    slice directory;
    size_t lump_count;
} wad;

/* False if the file is no WAD, or its directory is cut short. */
bool wad_open(slice file, wad *w);

/* Empty if the lump is not a texture. */
slice wad_texture_name(const wad *w, size_t lump);

/* These two are false if the texture is damaged. */
bool wad_picture(const wad *w, size_t lump, picture *p);
bool wal_picture(slice file, picture *p);

/* The palette that id's own WADs have as a lump, or NULL. */
const char *wad_palette(const wad *w);

/* The palette of a palette.lmp or a colormap.pcx, or NULL. */
const char *file_palette(slice file);

#endif
