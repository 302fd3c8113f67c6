/* Saying what one face means in a game's terms: as a name, as flags, or as a mode. */
#ifndef CONVERT_TRANSLATE_SURFACE_H
#define CONVERT_TRANSLATE_SURFACE_H

#include "convert/surface_request.h"

/* NULL if memory has run out. */
const mapconv_surface *translate_surface(mapconv_map *map, const mapconv_surface *from,
                                         surface_request how);

/* The same, with the game and the most numbers of a format. */
static inline const mapconv_surface *translate_for(mapconv_map *map, const mapconv_surface *from,
                                                   surface_request how,
                                                   const mapconv_format *format)
{
    how.game = format->game;
    how.most_numbers = format->surface_numbers;
    return translate_surface(map, from, how);
}

#endif
