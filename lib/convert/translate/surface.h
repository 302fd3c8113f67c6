/* Saying what one face means in a game's terms: as a name, as flags, or as a mode. */
#ifndef CONVERT_TRANSLATE_SURFACE_H
#define CONVERT_TRANSLATE_SURFACE_H

#include "convert/surface_request.h"

/* Gives the surface that says as much in that format, or NULL if memory has run out. */
const mapconv_surface *translate_for(mapconv_map *map, const mapconv_surface *from,
                                     surface_request how, const mapconv_format *format);

#endif
