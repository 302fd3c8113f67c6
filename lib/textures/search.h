/* One search for a set's textures: search.c says where to look, and take.c reads what is there. */
#ifndef TEXTURES_SEARCH_H
#define TEXTURES_SEARCH_H

#include "textures/folders.h"
#include "textures/textures.h"

typedef struct search {
    texture_set *set;
    texture_need need;
    mapconv_report *report;
    size_t unfound;

    folders folders;
    ARRAY(slice) roots; /* the folders of the options' paths, and then the map's */

    /* NULL until they are found. They last as long as the folders do. */
    const char *wad_palette, *wal_palette;
} search;

/* Who asked for a file decides what it means that the file is of no use. */
typedef enum asker {
    ASKED_BY_OPTION, /* an error */
    ASKED_BY_SEARCH, /* a warning */
} asker;

/* Takes the textures that are still wanted from a WAD, unless it has been read before. */
bool take_wad(search *s, slice path, asker by);

/* Takes one texture from a .wal, a PNG, a JPEG or a TGA. */
bool take_loose(search *s, slice path, texture *t);

/* Does nothing if there is no path, or the palette is already set. */
bool take_palette(search *s, const char *path, asker by, const char **palette);

#endif
