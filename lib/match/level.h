/* What a map shows, with nothing left of how it was written: solids made of polygons.
 *
 * A plane that touches nothing and a brush that has no volume show nothing, so they are left
 * out. */
#ifndef MATCH_LEVEL_H
#define MATCH_LEVEL_H

#include "geometry/polygon.h"
#include "model/map.h"

typedef struct side {
    const mapconv_face *face; /* NULL in a patch */
    polygon outline;          /* in a patch, the control points */
    vec3 normal;
    bool inner; /* the side was made by splitting a block, and has no appearance of its own */
} side;

/* A brush, a block, a convex piece of a block, or a patch, which has one side. */
typedef struct solid {
    const mapconv_entity *entity;
    const mapconv_brush *brush;
    const side *sides;
    size_t side_count;
    bool is_piece;
    bool turned; /* the faces are written inside out */
    box bounds;
    vec3 centre;                     /* the centroid of the surface, however that is divided */
    uint64_t textures;               /* a hash of the texture names, in any order and letter case */
    unsigned class_meaning, meaning; /* the meanings of the entity and of the brush */
} solid;

/* Zero a level to start. */
typedef struct level {
    const mapconv_map *map;
    ARRAY(solid) solids; /* in the order of the file */
    size_t most_sides;
    arena arena;
} level;

/* Finds the map's solids. With `split`, a block that no brush could hold gives the pieces that a
 * conversion would. */
bool level_build(level *l, const mapconv_map *map, bool split);

static inline size_t owner_of(const level *l, const solid *s)
{
    return (size_t)(s->entity - l->map->entities);
}

static inline slice side_texture(const solid *s, const side *part)
{
    return part->face ? part->face->surface->texture : s->brush->patch->texture;
}

void level_free(level *l);

#endif
