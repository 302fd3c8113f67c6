/* What classes, brushes and faces mean by the base rules. Stored notes depend on these functions,
 * so they never change; games/meaning.h has what the games really do. */
#ifndef GAMES_BASE_BASE_MEANING_H
#define GAMES_BASE_BASE_MEANING_H

#include "games/surface_meaning.h"

/* What an entity says of its brushes: DETAIL, PASSABLE or both; or TRIGGER; or WATER. */
unsigned base_entity_meaning(const mapconv_entity *entity);

/* The part of an entity's meaning that Quake's compilers take from a class, and other games'
 * compilers from flags. */
static inline unsigned class_says(unsigned entity)
{
    return entity == MEANS_TRIGGER ? 0 : entity & (MEANS_DETAIL | MEANS_PASSABLE);
}

/* A brush's meaning: at most one of a substance and HINT; or else PASSABLE, perhaps with INVISIBLE.
 * DETAIL may come with any of these. `class_meaning` is the meaning of the brush's entity. */
unsigned base_brush_meaning(const mapconv_brush *brush, unsigned class_meaning);

/* A brush's meaning without the flags of its block, which a .map does not show. */
static inline unsigned base_meaning_of_faces(const mapconv_brush *brush, unsigned class_meaning)
{
    mapconv_brush plain = {.faces = brush->faces, .face_count = brush->face_count};
    return base_brush_meaning(&plain, class_meaning);
}

/* Drops the bits of a brush's meaning that its strongest bit already implies or overrules. */
unsigned simplified(unsigned meaning);

/* The meaning of a face whose surface means `own`, in a brush that means `brush`: 0 for a plain
 * face, or else one of SKY, WARP, NODRAW, HINT, SKIP and a substance. A liquid may have NODRAW
 * too. */
unsigned face_meaning_in_brush(const mapconv_surface *surface, unsigned own, unsigned brush);

static inline unsigned base_face_meaning(const mapconv_face *face, unsigned brush)
{
    return face_meaning_in_brush(face->surface, surface_meaning_by(face->surface, BASE_RULES),
                                 brush);
}

#endif
