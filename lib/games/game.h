/* A game is one file of rows, which say how it expresses the vocabulary.
 *
 * A thing gets no note if the base rules translate it back, so files that users have stored depend
 * on those, and tests/games/base_rules.c pins them. Mark a new row LATER: it then runs forwards
 * only, and a face that it matches always gets a note. */
#ifndef GAMES_GAME_H
#define GAMES_GAME_H

#include "games/vocabulary.h"
#include "model/map.h"

typedef enum rule_set {
    BASE_RULES,
    ALL_RULES,
} rule_set;

#define LATER .rules = ALL_RULES
#define BORROWED LATER, .borrowed = true

typedef enum name_match {
    MATCH_WHOLE,
    MATCH_START,
    MATCH_STEM,   /* it ends so, apart from digits: e1u1/brlava, e1u1/water4 */
    MATCH_WORD,   /* the same, with no letter before: e1u1/sky1, but not e1u1/husky1 */
    MATCH_WITHIN, /* it is in that folder, and has the rest anywhere: common/ladderclip */
} name_match;

/* The first rule that matches a name gives its meaning. The first with a meaning gives its name. */
typedef struct name_rule {
    const char *text;
    name_match match;
    unsigned meaning;
    rule_set rules;
    bool borrowed; /* it is read, but never written: only kindred games have it, or it does more */
} name_rule;

/* Places in mapconv_surface.numbers, in the games that have Quake II's three. */
enum {
    NUMBER_CONTENTS,
    NUMBER_SURFACE,
    NUMBER_VALUE,
};

typedef struct flag_rule {
    size_t number;
    uint32_t bits;
    unsigned meaning;
    const char *word; /* for people; NULL if another row names its bits */
    rule_set rules;
    uint32_t unless; /* the later rules skip the row if the number has any of these */
    bool is_porous;  /* a brush with such a face seals nothing, and hides nothing */
    double opacity;  /* of such a face; 0 if it has no say */
} flag_rule;

/* A key by which an entity says something of its brushes. */
typedef struct key_rule {
    const char *key,
        *value; /* the value is a number; one that ends in + is the least that counts */
    unsigned meaning;
    const char *classes; /* that have the key, between blanks; NULL for all */
    const char *also[2]; /* another key and its value, to be written with it */
} key_rule;

/* How a game tells its compiler what a face is. */
typedef enum contents_source {
    CONTENTS_FROM_NAME,  /* with classes for detail and passable brushes, unless it has flags for
                            them */
    CONTENTS_FROM_FLAGS, /* the name counts only when a face has none */
    CONTENTS_FROM_BLOCK, /* a mode for the face, and flags for its block; see games/blocks.h */
} contents_source;

/* Where games and their tools differ from each other. Each member answers one question. */
typedef struct quirks {
    struct {
        bool needs_mapversion;    /* some compiler knows Valve 220 faces by that key alone */
        bool stops_at_mapversion; /* every compiler does, so a wrong value is fatal */
        bool stops_at_bad_axes;
        bool stops_at_world_origin; /* an origin brush in worldspawn */
        bool stops_at_mixed_contents;
        bool stops_at_sky_models;    /* a sky face outside the world's structure */
        bool stops_at_face_comments; /* a comment after a face with no flags is read as flags */
        bool cuts_fractions;         /* id's compiler reads Standard plane points as integers */
        bool takes_patchdef3;        /* a patch may give its own subdivisions */
    } compiler;
    struct {
        bool ignore_folders; /* only the last part of a texture's name has a meaning */
        bool are_paths;      /* a name has no quote or backslash, and is cut to name_length */
        bool add_to_flags;   /* a name keeps its meaning on a face that has flags */
        bool mark_triggers;  /* a trigger is hidden by its texture, and not by its class */
        bool mark_fences;    /* a name that starts with { is a cut-out in any brush, with no key */
        bool have_own_tools; /* tools are named like other games', which have no such materials */
        bool are_long;       /* most names are too long for Half-Life's compiler */
    } names;
    struct {
        bool mix_plain_sides;   /* a liquid or sky brush usually has plain sides too */
        bool any_side_fills;    /* the strongest side gives the contents, and not the first side */
        bool any_side_is_solid; /* a brush is passable only if all its sides are */
        bool lack_hint_and_origin;
        bool may_be_few;   /* levels are often built of models, with few brushes or none */
        bool detail_seals; /* id's compiler lets the world's detail keep the outside out */
    } brushes;
    struct {
        bool targets_in_any_case;
        bool subtract_origin;  /* an "origin" key does not move a model's brushes */
        bool get_origins;      /* editors give every model an "origin" key */
        bool get_names;        /* editors give every entity a "name", which a target refers to */
        bool lack_base_lights; /* the base rules leave the keys of lamps as they are */
        bool translate_without_table; /* starts, walls and lamps travel, though no table has the
                                         game */
    } entities;
} quirks;

typedef enum container_kind {
    CONTAINER_NONE, /* that mapconv knows */
    CONTAINER_WAD2,
    CONTAINER_WAD3,
    CONTAINER_WAD7,
    CONTAINER_WAL,
    CONTAINER_IMAGES, /* with shaders */
} container_kind;

/* What a game's engine and tools ask of a texture. */
typedef struct texture_rules {
    container_kind container;
    unsigned colors;      /* of the game's palette, those that may be picked; 0 if it has none */
    unsigned side_step;   /* that each side is a multiple of; 0 for any */
    unsigned most_pixels; /* 0 for any */
    size_t longest_name;
    const char
        *reserved;      /* how names start that mean more than the name rows say, between blanks */
    const char *ending; /* of the container's name, or of each texture's */
    const char *key;    /* of worldspawn, that names the container; or NULL */
    const char *palette_file; /* that must lie beside a map, whatever its colours; or NULL */
    bool has_palette_lump;    /* whatever its colours */
    bool is_always_named;     /* by the output's stem, even if no textures travel */
    bool has_materials;  /* in materials/NAME.mtr, which give only pictures, in place of shaders */
    bool layers_its_sky; /* which is 256 by 128, with the front layer on the left */
} texture_rules;

typedef struct game_rules {
    const char *name;  /* in notes */
    const char *title; /* as in TrenchBroom's "// Game:" line */
    const char
        *kin; /* TrenchBroom's other games that have its syntax, between semicolons; or NULL */
    mapconv_game map_game; /* whose .map dialects hold its levels: its own, if it has any */
    quirks quirks;

    /* Faces. */
    contents_source contents_source;
    const name_rule *names; /* ends in a rule with no text */
    const flag_rule *flags; /* ends in a rule with no bits */
    size_t least_numbers;   /* that its tools need on each face */
    size_t most_numbers;
    size_t name_length; /* what they keep of a texture's name */
    const char *no_texture;
    const char *trigger_texture;
    const char *overruling_names; /* how those start that fill a brush from any one side; or NULL */
    /* Later rules, where `flags` are another game's: the contents and surface flags that are not,
     * and rows for those. */
    uint32_t own_bits[2];
    const flag_rule *own_flags;

    /* Entities. A class is NULL, and so is a hook, where the game has none. */
    const char *detail_class, *passable_class, *passable_detail_class;
    const char *wall_class, *monster_clip_class;
    const char *scenery_classes; /* all that it has of those in games/hosts.c, between blanks */
    const key_rule *keys;        /* ends in a rule with no key; or NULL */
    unsigned models_say;     /* what every model does: that liquids in it are solid, or passable */
    const char *own_classes; /* how some start that no other game has, between blanks */
    const char *definitions; /* TrenchBroom's file of its classes */
    unsigned entity_name_length; /* what its editor keeps of a name or an action; 0 for all */

    const char *
        start_heading_key; /* of a game with no table, whose starts have their origin at the feet */
    const struct lamp_rules *lamps;
    texture_rules textures;

    /* By the base rules, lights meet in Quake's keys. These give an entity those, and take them. */
    bool (*leave)(mapconv_map *map, mapconv_entity *entity);
    bool (*enter)(mapconv_map *map, mapconv_entity *entity);
} game_rules;

enum {
    GAME_COUNT = MAPCONV_DOOM3 + 1
};

bool game_exists(mapconv_game game);
const game_rules *rules_of(mapconv_game game);

/* A variant has the files and the base rules of another game, and later rules of its own. A map is
 * of one if its header says so. These give the later rules that hold for a game in that map, and
 * for a surface in its own. */
void find_variant(mapconv_map *map);
const game_rules *rules_in(const mapconv_map *map, mapconv_game game);
const game_rules *rules_for(const mapconv_surface *surface);

/* Whether names, flags and classes mean the same in both, as in Quake and Hexen II. */
static inline bool are_alike(const game_rules *a, const game_rules *b)
{
    return a->names == b->names;
}

/* The game with this name, or this title, if there is one. */
bool game_named(slice name, mapconv_game *game);
bool game_titled(slice title, mapconv_game *game);

/* The same for one of its kin. */
bool game_akin_to(slice title, mapconv_game *game);

/* Whether the name is some game's word for no texture. */
bool is_no_texture(slice name);

/* Worldspawn's keys that name texture files, in any game. NULL follows the last. */
extern const char *const texture_file_keys[];
extern const char texture_folder_key[];

#endif
