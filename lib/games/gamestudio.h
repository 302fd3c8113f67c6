/* The classes and keys that stand for GameStudio's records among entities. doc/mapconv.fgd
 * describes them to editors. Maps that users have saved hold these names, so they never change. */
#ifndef GAMES_GAMESTUDIO_H
#define GAMES_GAMESTUDIO_H

#define CLASS_POSITION "wed_position"
#define CLASS_MODEL "wed_model"
#define CLASS_SOUND "wed_sound"
#define CLASS_PATH_NODE "wed_path_node"
#define CLASS_EMPTY_PATH "wed_path"
#define CLASS_UNKNOWN "wed_block"
#define CLASS_PREFIX "wed_"

/* The position of this name is the entity of this class. */
#define PLAYER_START "info_player_start"

/* On a brush entity: the flags and the material of its blocks. */
#define KEY_BLOCK_FLAGS "_wed_flags"
#define KEY_BLOCK_MATERIAL "_wed_material"

/* On worldspawn. */
#define KEY_TEXTURES "_wed_textures"
#define KEY_PALETTE "_wed_palette"
#define USUAL_PALETTE "palette.pcx"
#define KEY_WORLD_AT "_wed_world_at" /* how many blocks of the file come before it */
#define KEY_SUN_AT "_wed_sun_at"     /* likewise, or "none" */
#define KEY_SUN_DIRECTION "_sunlight_mangle"
#define KEY_SUN_BRIGHTNESS "_sunlight"

#endif
