/* A heightfield: a level as a grid of upright columns, each with the gaps of air between its
 * solids.
 *
 * From above, a level is all roof. Knowing the gaps, and which of them a player gets to, tells the
 * floors from the roofs and from the hollows that lie outside the rooms. */
#ifndef EXPORT_OVERVIEW_HEIGHTFIELD_H
#define EXPORT_OVERVIEW_HEIGHTFIELD_H

#include "export/scene.h"

/* The least height of a gap, in units: less than any game's crouching player, and more than the
 * slits in a wall. */
#define LEAST_HEADROOM 24

/* How near a player comes to a gap. */
typedef enum access_kind {
    ACCESS_NONE,
    ACCESS_BY_AIR, /* the gap shares its air with an entity */
    ACCESS_ON_FOOT,
} access_kind;

/* What lies highest in a gap, besides air. */
typedef enum cover {
    COVER_NONE,
    COVER_WATER,
    COVER_SLIME,
    COVER_LAVA,
    COVER_MOVER, /* a door, a lift or some other brush entity */
} cover;

typedef struct gap {
    float floor, ceiling; /* the ceiling is infinite above the topmost solid */
    float cover_top;
    uint8_t cover, access;
    bool steep : 1;   /* the floor is too steep to stand on */
    bool shows : 1;   /* the floor is drawn, and is not sky */
    bool indoors : 1; /* the ceiling is drawn, and is not sky */
} gap;

typedef struct grid {
    double west, north; /* the map's X and Y at the grid's corner */
    double step;        /* units from one column to the next */
    size_t width, height;
} grid;

/* The column that holds a point, if any does. */
bool grid_column(const grid *g, vec3 point, size_t *column);

/* Zero a heightfield to start, and set its grid. */
typedef struct heightfield {
    grid grid;
    ARRAY(gap) gaps;  /* column by column, the highest first */
    uint32_t *starts; /* column i has the gaps from starts[i] to starts[i + 1]; north row first */
    bool walked;      /* some gap is reached on foot */
    bool sealed;      /* entities stand in the air of some gaps, and none of those is outside */
} heightfield;

/* The finest step, from `wanted` up, at which a heightfield takes reasonable time and memory. */
double heightfield_step(const scene *level, double wanted);

/* Finds the gaps. The scene must have its hidden faces too, or its solids would not be closed. */
bool heightfield_find_gaps(heightfield *h, const scene *level, const mapconv_map *map,
                           bool show_hidden);

/* Spreads out from the map's entities, and sets the access of each gap. */
bool heightfield_find_access(heightfield *h, const mapconv_map *map);

/* The gap that an overview shows of a column, or NULL. */
const gap *heightfield_shown_gap(const heightfield *h, size_t column);

void heightfield_free(heightfield *h);

#endif
