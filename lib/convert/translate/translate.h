/* Saying in one game's words what a brush or an entity means in another's. */
#ifndef CONVERT_TRANSLATE_TRANSLATE_H
#define CONVERT_TRANSLATE_TRANSLATE_H

#include "convert/fitter.h"
#include "convert/translate/surface.h"

/* What a brush means, and what the entity that will hold it says already. */
typedef struct intent {
    unsigned meaning;
    unsigned class_meaning;
    unsigned unsaid; /* what its entity said before it was translated, and says no more */
} intent;

/* What all the faces of the brush have in common; the caller fills in the rest. */
surface_request request_for(const mapconv_brush *brush, intent wanted);

/* Whether any face is of another game, or has numbers that do not suit the target. */
bool brush_is_foreign(const fitter *f, const mapconv_brush *brush);

/* Gives the faces of the brush at hand the target's surfaces, and counts what is lost. */
bool translate_faces(fitter *f, mapconv_brush *brush, intent wanted);

/* Sets `returns` if translating the brush back, into its old entity, gives the `old` surfaces. */
bool faces_would_return(fitter *f, const mapconv_brush *brush, const mapconv_face *old, intent was,
                        bool *returns);

/* The $$M block that a .map shows this brush to be: by its entity's keys, or else by its meaning.
 * The material is still a value. */
mapconv_block block_shown(const mapconv_entity *entity, const mapconv_brush *brush,
                          unsigned class_meaning);

/* The same as a block of the map's own; NULL if memory has run out. */
const mapconv_block *keep_block_shown(mapconv_map *map, const mapconv_entity *entity,
                                      const mapconv_brush *brush, unsigned class_meaning);

bool block_is_shown(const mapconv_block *block, const mapconv_entity *entity,
                    const mapconv_brush *brush, unsigned class_meaning);

/* Its class and its light. */
bool translate_entity(mapconv_map *map, mapconv_entity *entity, mapconv_game game);

/* Moves the sun between worldspawn and Half-Life's entity. An entity that it makes comes last. */
bool translate_sun(mapconv_map *map, mapconv_game game);

#endif
