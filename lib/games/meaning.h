/* What a surface, a class or a brush means, in the vocabulary. */
#ifndef GAMES_MEANING_H
#define GAMES_MEANING_H

#include "games/game.h"

#include <stdatomic.h>

/* Each function with "_by" has a twin without, which goes by all the rules. */

unsigned learn_surface_meaning(const mapconv_surface *surface, rule_set rules);

/* A map's own surfaces remember this, from the first time that it is asked. */
static inline unsigned surface_meaning_by(const mapconv_surface *surface, rule_set rules)
{
    unsigned kept = is_known(surface) ? atomic_load_explicit(&known(surface)->meanings[rules],
                                                             memory_order_relaxed)
                                      : 0;
    return kept ? kept - 1 : learn_surface_meaning(surface, rules);
}

static inline unsigned surface_meaning(const mapconv_surface *surface)
{
    return surface_meaning_by(surface, ALL_RULES);
}

/* Whether a later row gives it another meaning than the base rules do. */
static inline bool has_later_meaning(const mapconv_surface *surface)
{
    return surface_meaning(surface) != surface_meaning_by(surface, BASE_RULES);
}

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
unsigned brush_meaning_by(const mapconv_brush *brush, unsigned class_meaning, rule_set rules);

static inline unsigned brush_meaning(const mapconv_brush *brush, unsigned class_meaning)
{
    return brush_meaning_by(brush, class_meaning, ALL_RULES);
}

/* The same, whatever block it came from: what a .map shows of it. */
static inline unsigned meaning_of_faces(const mapconv_brush *brush, unsigned class_meaning,
                                        rule_set rules)
{
    mapconv_brush plain = {.faces = brush->faces, .face_count = brush->face_count};
    return brush_meaning_by(&plain, class_meaning, rules);
}

/* What one face must say, in a brush with that meaning: 0 for a plain face, or else one of SKY,
 * WARP, NODRAW, HINT, SKIP and a substance. A liquid may have NODRAW too. */
unsigned face_meaning_by(const mapconv_face *face, unsigned brush, rule_set rules);

static inline unsigned face_meaning(const mapconv_face *face, unsigned brush)
{
    return face_meaning_by(face, brush, ALL_RULES);
}

/* Whether a game shows a face with that meaning. */
static inline bool meaning_is_drawn(unsigned face)
{
    return !(face & (MEANS_NODRAW | MEANS_HINT | MEANS_SKIP | MEANS_CLIP | MEANS_ORIGIN));
}

/* Those two meanings together, in the words that the public header has. */
static inline unsigned public_meaning(unsigned face, unsigned brush)
{
    return (face | (brush & (MEANS_DETAIL | MEANS_TRIGGER))) & (MEANS_MORE - 1);
}

/* What a patch must say, as face_meaning gives it for a face. */
unsigned patch_meaning(const mapconv_entity *entity, const mapconv_patch *patch);

#endif
