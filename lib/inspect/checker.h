/* What the parts of mapconv_check share. doc/check.md lists every code. */
#ifndef INSPECT_CHECKER_H
#define INSPECT_CHECKER_H

#include "geometry/carve.h"
#include "geometry/shell.h"
#include "inspect/places.h"
#include "model/game.h"

typedef struct checker {
    const mapconv_map *map;
    const game_rules *game;
    mapconv_report *report;

    const mapconv_entity *entity; /* at hand */
    unsigned holder;              /* that entity's meaning */
    const mapconv_brush *brush;
    const mapconv_mesh *mesh; /* of that brush; NULL if it has no volume */

    carver carver;
    shell shell;
} checker;

/* Those that return anything are false only when memory has run out. */
bool check_entities(const checker *c);
void check_dialect(const checker *c);

/* These two look at the brush at hand. The first sets its mesh, which the second needs. */
bool check_solid(checker *c);
void check_surfaces(const checker *c);

/* The place of the brush at hand; or of one face of it, if `face` is not NULL. */
mapconv_place place_in_brush(const checker *c, const mapconv_face *face);

#endif
