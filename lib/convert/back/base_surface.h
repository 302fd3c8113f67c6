/* Translating a surface by the base rules, which back-translation uses. */
#ifndef CONVERT_BACK_BASE_SURFACE_H
#define CONVERT_BACK_BASE_SURFACE_H

#include "convert/surface_request.h"

/* Gives the surface in the requested game, or NULL if memory has run out. */
const mapconv_surface *base_surface(mapconv_map *map, const mapconv_surface *from,
                                    surface_request how);

#endif
