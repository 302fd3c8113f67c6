/* What the parts of mapconv_check share. doc/check.md lists every code. */
#ifndef INSPECT_CHECK_CHECKER_H
#define INSPECT_CHECK_CHECKER_H

#include "games/game.h"
#include "geometry/mesher.h"
#include "geometry/shell.h"
#include "model/places.h"
#include "textures/textures.h"

typedef struct checker {
    const mapconv_map *map;
    const game_rules *game;
    mapconv_report *report;

    const mapconv_entity *entity; /* the entity that is being checked */
    unsigned class_meaning;       /* the meaning of `entity` */
    const mapconv_brush *brush;
    const mapconv_mesh *mesh; /* the mesh of `brush`; NULL if it has no volume */

    texture_set textures; /* the textures that are drawn, if they are to be looked for */
    mesher mesher;
    shell shell;
} checker;

/* The checks add what they find to the report. A check returns false only if it could not be
 * made. */
bool check_entities(const checker *c);
bool check_starts(const checker *c);
bool check_leak(const checker *c);
void check_dialect(const checker *c);

/* Checks the shape and the surfaces of each of the entity's brushes. `with_textures` also collects
 * the textures that they draw, for check_textures to look for. */
bool check_brushes(checker *c, const mapconv_entity *entity, bool with_textures);
bool check_textures(checker *c, const mapconv_options *options);

/* A fault is an error where it stops the compiler, and a warning elsewhere. */
static inline mapconv_severity severity_if(bool stops_compiler)
{
    return stops_compiler ? MAPCONV_ERROR : MAPCONV_WARNING;
}

#endif
