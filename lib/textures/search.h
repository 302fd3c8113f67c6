/* One search for a set's textures: search.c says where to look, places.c gets a file from there,
 * take.c reads what is in it, and parts.c deals with textures that are made of several. */
#ifndef TEXTURES_SEARCH_H
#define TEXTURES_SEARCH_H

#include "textures/folders.h"
#include "textures/pack.h"
#include "textures/textures.h"

typedef struct opened_pack {
    slice path;
    pack pack;
} opened_pack;

/* One of the options' paths, or the map's folder. */
typedef struct root {
    slice folder;
    const char *file;         /* in that folder, if only that is named */
    ARRAY(opened_pack) packs; /* the one that wins comes first */
    bool packs_are_open;
} root;

typedef struct search {
    texture_set *set;
    const game_rules *game;
    texture_need need;
    mapconv_report *report;
    size_t wanted;  /* the set's first so many; the rest are parts of those */
    size_t unfound; /* of those that are not optional */

    folders folders;
    ARRAY(root) roots;
} search;

/* Who asked for a file decides what it means that the file is of no use. */
typedef enum asker {
    ASKED_BY_OPTION, /* an error */
    ASKED_BY_SEARCH, /* a warning */
} asker;

/* A file, wherever it has come from. Its bytes are from malloc, or NULL if it is missing or of no
 * use. */
typedef struct fetched {
    blob content;
    slice path; /* for messages */
} fetched;

/* All that follow return whether the search goes on. */

bool complain(search *s, slice path, asker by, const char *fault);

static inline bool is_pack_name(slice name)
{
    return text_ends_like(name, ".pak") || text_ends_like(name, ".pk3") ||
           text_ends_like(name, ".pk4");
}

bool fetch_path(search *s, slice path, asker by, fetched *file);
bool fetch_member(search *s, opened_pack *from, const pack_member *member, fetched *file);

/* From the root's folder, or else its packs. */
bool fetch_from(search *s, root *r, slice name, confinement rule, fetched *file);

bool open_packs(search *s, root *r);
void close_packs(root *r);

/* Takes the textures that are still wanted from a WAD, unless it has been read before. */
bool take_wad(search *s, slice path, asker by);

/* Takes texture number `index` from a .wal or an image. */
bool take_loose(search *s, const fetched *file, size_t index);

/* Frees the file. Does nothing more if there is none. */
bool take_palette(search *s, fetched *file, asker by, const char **palette);

/* Adds a texture that is a part of another, unless it is there. NULL when memory has run out. */
texture *add_part(search *s, slice name, bool is_optional);

/* Before the search: reads the shaders, and adds their images and the frames that names imply. */
bool add_parts(search *s);

/* After it: gives each texture what its parts say, and takes those out of the set. */
bool join_parts(search *s);

#endif
