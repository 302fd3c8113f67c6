/* What GameStudio's blocks and their faces mean, and how a .map shows a block's flags. */
#ifndef GAMES_BLOCKS_H
#define GAMES_BLOCKS_H

#include "model/entity.h"

/* In the vocabulary. A block may be NULL. */
unsigned block_meaning(const mapconv_block *block);
unsigned mode_meaning(const mapconv_surface *surface);

/* A block has fewer words than a brush, so a face's name tells which liquid, or which tool. */
unsigned meaning_of_block_face(const mapconv_surface *surface, unsigned brush);

/* Gives the surface the numbers, and `name` the name, that say what the face means. */
void say_by_mode(mapconv_surface *surface, output *name, unsigned face);

/* Whether the editor has marked the block as concave, as it does an imported mesh. */
bool is_imported_mesh(const mapconv_brush *brush);

/* What the convex pieces of a block are. */
mapconv_block block_of_pieces(const mapconv_block *block);

/* Whether it has flags or a material that the vocabulary has no word for. */
bool block_says_more(const mapconv_block *block);

/* The block that a .map shows a brush to be: by the keys of its entity, which may be NULL, or else
 * by its meaning. The material is still a value. */
mapconv_block block_shown(const mapconv_entity *entity, unsigned meaning);

/* The same as a block of the map's own; NULL if memory has run out. */
const mapconv_block *keep_block_shown(mapconv_map *map, const mapconv_entity *entity,
                                      unsigned meaning);

bool block_is_shown(const mapconv_block *block, const mapconv_entity *entity, unsigned meaning);

bool has_block_flags_key(const mapconv_entity *entity);
bool has_block_keys(const mapconv_entity *entity);

/* Sets the keys for the block's material and, `with_flags`, its flags. Removes those not needed. */
bool set_block_keys(mapconv_map *map, mapconv_entity *entity, const mapconv_block *block,
                    bool with_flags);

#endif
