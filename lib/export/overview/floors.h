/* Painting the floors of a heightfield: coloured by height, shaded and outlined. */
#ifndef EXPORT_OVERVIEW_FLOORS_H
#define EXPORT_OVERVIEW_FLOORS_H

#include "export/overview/canvas.h"
#include "export/overview/heightfield.h"

enum {
    COLUMNS_PER_PIXEL = 2, /* both across and down, which smooths the edges */
    WALL_MARGIN = 12,      /* columns that a grid needs around its floors, for the walls */
    BACKGROUND = 0x11151d,
    MOVER_COLOR = 0xf0a040,
};

/* The heights that get the first colour and the last. */
typedef struct heights {
    double low, high;
} heights;

heights heights_of(const heightfield *h);

/* The colour of a height, from a share of 0 for the lowest floor to 1 for the highest. */
color height_color(double share);

/* Rounds a length down to a power of two, as the lengths of an editor's grid are. */
double round_length(double units);

/* Paints the floors from that pixel on. The heightfield must fit in the image. */
bool paint_floors(bitmap *image, size_t left, size_t top, const heightfield *h, heights range);

#endif
