/* What GameStudio's formats share: its flags, and the classes and keys that its records have among
 * entities. doc/mapconv.fgd describes those to editors. Maps that users have saved hold these
 * names, so they never change. */
#ifndef GAMES_GAMESTUDIO_H
#define GAMES_GAMESTUDIO_H

#include "model/entity.h"

#define CLASS_POSITION "wed_position"
#define CLASS_MODEL "wed_model"
#define CLASS_SOUND "wed_sound"
#define CLASS_PATH_NODE "wed_path_node"
#define CLASS_EMPTY_PATH "wed_path"
#define CLASS_REGION "wed_region"
#define CLASS_UNKNOWN "wed_block"
#define CLASS_PREFIX "wed_"

/* On a brush entity: the flags and the material of its blocks. */
#define KEY_BLOCK_FLAGS "_wed_flags"
#define KEY_BLOCK_MATERIAL "_wed_material"

/* On worldspawn. */
#define KEY_TEXTURES "_wed_textures"
#define KEY_WADS "_wed_wads"       /* with ; between them */
#define KEY_FOLDERS "_wed_folders" /* of textures, likewise */
#define KEY_PALETTE "_wed_palette"
#define USUAL_PALETTE "palette.pcx"
#define KEY_WORLD_AT "_wed_world_at" /* how many blocks of the file come before it */
#define KEY_SUN_AT "_wed_sun_at"     /* likewise, or "none" */

/* Places in mapconv_surface.numbers. */
enum {
    NUMBER_WED_FLAGS,
    NUMBER_AMBIENT,
    NUMBER_ALBEDO,
};

enum {
    WED_MODE_MASK = 0xf, /* of a face; these four bits are one value */
    WED_SHADED = 0x0,
    WED_SKY = 0x5,
    WED_TURBULENT = 0x9,
    WED_NONE = 0xb,
    WED_ALBEDO = 50, /* the default */

    WED_PASSABLE = 0x2, /* of a block */
    WED_INVISIBLE = 0x4,
    WED_DETAIL = 0x10,
    WED_CONCAVE = 0x20,
};

/* WED's default. */
#define WED_SUN ((sun){.yaw = 180, .pitch = -60})

/* A word of a $$M as a value, which cannot hold a quote or end in a backslash; and the reverse,
 * where what a $$M word cannot hold becomes an underscore, and nothing becomes "ndef". */
void put_word_as_value(output *out, slice word);
void put_value_as_word(output *out, slice value);
void put_as_word(output *out, slice text);

/* Whether a $$M word would end where this text starts. */
bool splits_word(slice text);

/* Whether put_as_word would leave the text as it is. */
bool is_one_word(slice text);

/* The file that WED takes this world's textures from, as a value: named after its WAD, unless a key
 * says otherwise. */
void put_texture_file(output *out, const mapconv_entity *world);

#endif
