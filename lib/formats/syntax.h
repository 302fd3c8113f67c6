/* What a format is, beyond what the public descriptor says. No step asks for a format by name. */
#ifndef FORMATS_SYNTAX_H
#define FORMATS_SYNTAX_H

#include "base/hash.h"
#include "geometry/mesher.h"

enum {
    HOLDS_PLANES = 1 << 0,   /* a solid is given by the planes of its faces */
    HOLDS_POLYGONS = 1 << 1, /* or by their corners */
    HOLDS_RECORDS = 1 << 2,  /* one world has all the solids; see games/records.h for the rest */
    HOLDS_COMMENTS = 1 << 3,
    HOLDS_GROUPS = 1 << 4, /* in its own way: they are not entities there, and get new ids */
    HOLDS_KEYS = 1 << 5,   /* its editors keep any key of an entity */

    HOLDS_LEVEL = HOLDS_PLANES | HOLDS_POLYGONS, /* either: a map can be fitted to it */
};

/* The bid of a format that has found its own mark in the file. A reader that bids this much gets
 * the file even if formats/foreign.c knows the mark too. */
enum {
    BID_OWN_MARK = 90
};

typedef enum text_role {
    ROLE_KEY_OR_VALUE,
    ROLE_TEXTURE,
} text_role;

/* What a format's editor and compiler ask of a level, beyond its game's rules. Such a format takes
 * only brushes that are closed, and only the faces that touch them. Its reader gives just the keys
 * and the planes that these leave, since the checks in notes are of those. */
typedef struct demands {
    bool merges_groups; /* their brushes are the world's, and what a layer omits is left out */

    /* Once for the map, and then for each entity that has been translated. `names` is theirs. */
    bool (*prepare)(mapconv_map *map, table *names);
    bool (*fit_keys)(mapconv_map *map, mapconv_entity *entity, table *names);

    /* Entities are read in the order of this. NULL if only worldspawn goes first. */
    unsigned (*rank)(const mapconv_entity *entity);

    /* Makes the faces what a reader will make of them. NULL if their points are written. */
    bool (*read_back)(mapconv_map *map, const mapconv_entity *entity, mapconv_brush *brush,
                      mesher *m);
} demands;

/* Formats that share one of these can copy each other's text. Any pointer may be NULL. */
struct mapconv_syntax {
    unsigned holds;
    bool is_crlf; /* whatever the source's line ends are, so the way back needs a note of those */
    bool takes_whole_numbers; /* old compilers of its files need whole plane points */
    bool has_own_mapversion;  /* its writer sets that key, which does not mean Valve 220 there */
    bool is_guessed; /* only their content tells its formats apart, so one may be mistaken */
    const struct lexicon *lexicon; /* NULL if it is binary */
    const struct grammar *grammar; /* how an archive takes its text apart; NULL to keep its bytes */
    const struct texture_rules *textures; /* if they are not its game's */
    const demands *demands;
    const struct imported_game *imported_games; /* NULL unless the format is imported */
    const char *read_only_advice;               /* what to write in place of an imported format */

    /* Once the map has been read, and knows its file: completes what depends on other files. */
    bool (*complete)(mapconv_map *map, const mapconv_options *options, mapconv_report *report);

    /* Brings what names the format inside a file into line, for a map that enters this syntax or
     * leaves it. For a new map, `source` and `home` are NULL. */
    bool (*fit_header)(mapconv_map *map, const mapconv_format *source, const mapconv_format *home,
                       const mapconv_format *target);

    /* Whether the text can be written so that every tool reads it back. */
    bool (*can_write)(text_role role, slice text);
};

/* A format that has none, as a caller's own has not, gets the usual one for its kind. */
const struct mapconv_syntax *syntax_of(const mapconv_format *format);

/* Whether it holds any of these. */
static inline bool format_holds(const mapconv_format *format, unsigned things)
{
    return syntax_of(format)->holds & things;
}

/* Whether it is an editor's own file that is only read. Such a level's home is its game's .map. */
static inline bool is_imported(const mapconv_format *format)
{
    return syntax_of(format)->imported_games != NULL;
}

/* An imported format has a descriptor for each game. This gives the map's, if it is that format. */
static inline const mapconv_format *format_for(const mapconv_map *map, const mapconv_format *format)
{
    return is_imported(format) && format->syntax == map->format->syntax ? map->format : format;
}

const struct texture_rules *textures_of(const mapconv_format *format);

/* Refuses NULL, and a descriptor whose fields are out of range. */
bool format_is_sound(const mapconv_format *format, mapconv_report *report);

/* Returns false. */
bool fail_read_only(const mapconv_format *format, mapconv_report *report);

#endif
