/* Writing the games' own texture files: WAD2, WAD3, GameStudio's WAD7 and .wal. Every picture has a
 * size that its game accepts, and is opaque but for its holes. Running out of memory fails the
 * output. */
#ifndef TEXTURES_WRITE_MIPTEX_H
#define TEXTURES_WRITE_MIPTEX_H

#include "games/game.h"
#include "textures/wad.h"
#include "textures/write/palette.h"

/* Zero it to start, and set the first two. */
typedef struct wad_writer {
    container_kind kind;
    palette *palette; /* the game's for a WAD2; scratch for a WAD3 */
    output lumps, directory;
} wad_writer;

/* `hole` is the index that stands for one. */
void wad_add(wad_writer *w, slice name, const bitmap *image, uint8_t hole);

/* The palette that GameStudio's editor has in every WAD, which true colours do not use. */
void wad_add_greys(wad_writer *w);

/* Frees the writer. */
void put_wad(output *out, wad_writer *w);

void put_wal(output *out, palette *colors, slice name, const bitmap *image, wal_facts facts);

#endif
