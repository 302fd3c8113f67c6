/* The words above and below an overview. */
#ifndef EXPORT_OVERVIEW_LEGEND_H
#define EXPORT_OVERVIEW_LEGEND_H

#include "export/overview/floors.h"
#include "export/overview/markers.h"

/* Sizes in pixels. */
enum {
    LEGEND_ABOVE = 76,
    LEGEND_BELOW = 108,
    LEGEND_SIDE = 32,
    LEGEND_WIDTH = 920, /* the width that the fullest legend needs */
};

#define LEAK_COLOR 0xff0000

typedef struct legend {
    slice title;
    bool marked[MARKER_COUNT];
    bool has_movers, has_leak;
    heights range;
    double units_per_pixel;
} legend;

void paint_legend(bitmap *image, const legend *l);

#endif
