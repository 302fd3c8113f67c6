/* What a name, a surface, a class or a brush means, in the vocabulary of games/game.h. */
#ifndef GAMES_MEANING_H
#define GAMES_MEANING_H

#include "games/game.h"
#include "model/surface.h"

unsigned name_meaning(const game_rules *game, slice name);

/* A map's own surfaces have this ready, in known(surface)->meaning. */
unsigned surface_meaning(const mapconv_surface *surface);

/* Whether its name makes it anything but a plain face, whatever its flags. */
bool speaks_by_its_name(const mapconv_surface *surface);

/* What an entity says of its brushes: DETAIL, PASSABLE or both; or TRIGGER; or WATER. */
unsigned entity_meaning(const mapconv_entity *entity);

/* The part of that which Quake's compilers take from a class, and other games' from flags. */
static inline unsigned class_says(unsigned entity)
{
    return entity == MEANS_TRIGGER ? 0 : entity & (MEANS_DETAIL | MEANS_PASSABLE);
}

/* Whether its brushes are part of the level's fixed geometry, as a door's are not. */
bool entity_is_scenery(const mapconv_entity *entity);

/* At most one of a substance and HINT; or else PASSABLE, perhaps with INVISIBLE. DETAIL may come
 * with any. `class_meaning` is its entity's meaning. */
unsigned brush_meaning(const mapconv_brush *brush, unsigned class_meaning);

/* What one face must say, in a brush with that meaning: 0 for a plain face, or else one of SKY,
 * WARP, NODRAW, HINT, SKIP and a substance. A liquid may have NODRAW too. */
unsigned face_meaning(const mapconv_face *face, unsigned brush);

/* Whether a game shows a face with that meaning. */
static inline bool meaning_is_drawn(unsigned face)
{
    return !(face & (MEANS_NODRAW | MEANS_HINT | MEANS_SKIP | MEANS_CLIP | MEANS_ORIGIN));
}

/* What a patch must say, as face_meaning gives it for a face. */
unsigned patch_meaning(const mapconv_entity *entity, const mapconv_patch *patch);

/* Whether WED has marked the block as concave, as it does an imported mesh. */
static inline bool is_imported_mesh(const mapconv_brush *brush)
{
    return brush->block && brush->block->flags & WED_CONCAVE;
}

/* The flags of a $$M block that has this meaning. */
uint32_t block_flags_of(unsigned brush);

#endif
