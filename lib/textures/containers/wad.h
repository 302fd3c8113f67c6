/* The games' own texture files: WAD2, WAD3, GameStudio's WAD7, .wal and palettes.
 *
 * Nothing is allocated. Results point into the file, and have been checked to lie within it. */
#ifndef TEXTURES_WAD_H
#define TEXTURES_WAD_H

#include "textures/picture.h"

enum {
    WAD_NAME_BYTES = 16,
    WAD_ENTRY_BYTES = 32,
    WAL_NAME_BYTES = 32,
    MIP_LEVELS = 4,
    MIPTEX_HEADER_BYTES = 40,
};

enum {
    LUMP_PALETTE = 0x40,
    LUMP_MENU_PICTURE = 0x42,
    LUMP_WAD3_TEXTURE = 0x43,
    LUMP_WAD2_TEXTURE = 0x44,
};

/* GameStudio's types, in a texture and in its entry. */
enum {
    WAD7_INDEXED = 0,
    WAD7_RGB565 = 2,
    WAD7_BGR = 4,
    WAD7_BGRA = 5,
    WAD7_HAS_MIPS = 8,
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

/* What a sound .wal says beside its picture. */
typedef struct wal_facts {
    slice next_frame;
    uint32_t flags, contents, value;
} wal_facts;

wal_facts wal_facts_of(slice file);

/* The palette that id's own WADs and GameStudio's have as a lump, or NULL. */
const char *wad_palette(const wad *w);

/* The palette of a palette.lmp or a colormap.pcx, or NULL. */
const char *file_palette(slice file);

#endif
