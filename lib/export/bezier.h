/* Points on a Quake III patch. */
#ifndef EXPORT_BEZIER_H
#define EXPORT_BEZIER_H

#include "export/scene.h"

/* The three by three control points that start at this column and row. */
typedef struct bezier {
    const mapconv_patch *patch;
    size_t column, row;
} bezier;

/* `u` runs from 0 to 1 across the columns, and `v` across the rows. As in the game, the normal is
 * the direction of u crossed with that of v. */
vertex bezier_at(const bezier *piece, double u, double v);

#endif
