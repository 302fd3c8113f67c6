/* What shaders and .wal files say that a map's faces mean. */
#ifndef TEXTURES_MEANINGS_H
#define TEXTURES_MEANINGS_H

#include "textures/textures.h"

static inline bool has_texture_places(const mapconv_map *map, const mapconv_options *options)
{
    return map->store->path || (options->texture_paths && options->texture_paths[0]);
}

/* Whether that game has such files, and there is anywhere to look for them. */
bool may_have_file_meanings(const mapconv_map *map, const game_rules *game,
                            const mapconv_options *options);

/* Adds the texture of each of the map's surfaces of that game. */
bool add_surface_textures(texture_set *set, const mapconv_map *map, mapconv_game game);

/* Gives those surfaces what their textures have been told. */
void set_file_meanings(texture_set *set, mapconv_map *map, mapconv_game game);

/* All that, for the map's own game. What is wrong with the files is left for another search to say.
 */
bool learn_meanings(mapconv_map *map, const mapconv_options *options, const mapconv_report *report);

#endif
