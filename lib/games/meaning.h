/* What fills a brush and how its faces show, as its game and that game's compilers have it. */
#ifndef GAMES_MEANING_H
#define GAMES_MEANING_H

#include "games/hosts.h"
#include "games/surface_meaning.h"

/* At most one of a substance and HINT; or else PASSABLE, perhaps with INVISIBLE and MONSTER_CLIP. A
 * liquid may have a current. DETAIL may come with any, and so may NODRAW, if its entity hides every
 * face. `class_meaning` is its entity's meaning. */
unsigned brush_meaning(const mapconv_brush *brush, unsigned class_meaning);

/* What one face must say, in a brush with that meaning: 0 for a plain face, or else one of SKY,
 * WARP, NODRAW, HINT, SKIP and a substance. A liquid may have NODRAW and a current too. */
unsigned face_meaning(const mapconv_face *face, unsigned brush);

/* Whether a game shows a face with that meaning. */
static inline bool meaning_is_drawn(unsigned face)
{
    return !(face & (MEANS_NODRAW | MEANS_HINT | MEANS_SKIP | MEANS_CLIP | MEANS_ORIGIN |
                     MEANS_MONSTER_CLIP));
}

/* Those two meanings together, in the words that the public header has. */
static inline unsigned public_meaning(unsigned face, unsigned brush)
{
    return (face | (brush & (MEANS_DETAIL | MEANS_TRIGGER))) & (MEANS_MORE - 1);
}

/* What a patch must say, as face_meaning gives it for a face. */
unsigned patch_meaning(const mapconv_entity *entity, const mapconv_patch *patch);

/* Whether its game lets a player see through some face of the brush, in an entity that means so. */
bool brush_has_fence(const mapconv_brush *brush, unsigned class_meaning);

#endif
