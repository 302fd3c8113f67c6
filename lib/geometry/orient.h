/* Finding which way the faces of a brush must point, when its plane points are in any order. */
#ifndef GEOMETRY_ORIENT_H
#define GEOMETRY_ORIENT_H

#include "geometry/polyhedron.h"

/* Looks within `space` for a closed solid that every plane touches. Of several such solids, the one
 * nearest the faces' points is taken. If one is `found`, the planes are turned to face out of it.
 * False when memory has run out. */
bool turn_outwards(cut_scratch *scratch, const mapconv_face *faces, plane *planes, size_t count,
                   box space, bool *found);

#endif
