/* The table of markers. An entity gets the first whose classes match its own. */
#include "export/overview/markers.h"

#include "games/gamestudio.h"

const marker markers[MARKER_COUNT] = {
    {"start", PLAYER_START, {SHAPE_ARROW, 0x3dff6e, 15}, true},
    {"spawn",
     "info_player_ team_ctf_redspawn team_ctf_bluespawn " CLASS_POSITION,
     {SHAPE_ARROW, 0xffffff, 9},
     true},
    {"teleport", "info_teleport_dest misc_teleporter", {SHAPE_DIAMOND, 0xe07bff, 7}, true},
    {"weapon", "weapon_", {SHAPE_DIAMOND, 0xffd21f, 8}, true},
    {"monster", "monster_", {SHAPE_DISC, 0xff4545, 5}, true},
    {"item", "item_ ammo_ key_ holdable_ team_ctf_", {SHAPE_SQUARE, 0x6fe3ff, 3.5}, true},
    {"model", CLASS_MODEL " misc_model", {SHAPE_SQUARE, 0xff9ec7, 4}, false},
    {"light", "light", {SHAPE_DISC, 0xfff3c4, 1.5}, false},
    {"other", "", {SHAPE_DISC, 0xb4bccb, 2.5}, false},
};

const marker *marker_of(const mapconv_entity *entity, vec3 *origin)
{
    if (entity->brush_count || !entity_origin(entity, origin))
        return NULL;
    const marker *m = markers;
    while (*m->classes && !text_starts_among(entity_class(entity), m->classes))
        m++;
    return m;
}
