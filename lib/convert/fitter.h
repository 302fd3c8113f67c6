/* Fitting: the one pass that makes a map into what a target can hold.
 *
 * Before it, the notes of earlier conversions are restored, so each face and entity is as it first
 * was, under its own game's rules. The pass translates what it can, and translates back to see what
 * would be lost. That it carries in new notes, and counts for the report if the input showed it. */
#ifndef CONVERT_FITTER_H
#define CONVERT_FITTER_H

#include "base/hash.h"
#include "convert/losses.h"
#include "geometry/mesher.h"
#include "geometry/shell.h"
#include "model/entity.h"

typedef struct fitter {
    mapconv_map *map;
    const mapconv_format *source; /* what the map was read as */
    const mapconv_format *home;   /* where it first came from */
    const mapconv_format *target;
    const mapconv_options *options;
    mapconv_report *report;
    losses losses;

    /* What is at hand. `entity` is among the map's, and `brush` among its brushes. */
    const mapconv_entity *entity;
    const mapconv_brush *brush;
    output map_notes, entity_notes, brush_notes;

    table surfaces;  /* their numbers, by their text */
    bool carried;    /* some note has been made */
    bool trimmed;    /* numbers have been dropped which the way back will supply */
    bool translated; /* some name, flag or key has changed */

    /* Scratch. */
    output text;
    mesher mesher;
    shell shell;
    point_list polygon;
    face_list old_faces; /* those of the brush at hand, as they were */
} fitter;

/* The place of the brush at hand, or of one of its faces. */
static inline mapconv_place place_at_hand(const fitter *f, const mapconv_face *face)
{
    return face ? face_place(f->map, f->entity, f->brush, face)
                : brush_place(f->map, f->entity, f->brush);
}

/* Counts the brush at hand as left out, unless it was only a note to begin with. */
static inline void count_hidden(fitter *f, loss kind)
{
    if (f->brush->open.line || !f->map->store->has_notes)
        count_loss(&f->losses, kind, place_at_hand(f, NULL), 0, NULL);
}

/* The two kinds of target. */
bool fit_to_brushes(fitter *f);
bool fit_to_blocks(fitter *f);

/* Makes brushes of the blocks that one brush cannot hold. */
bool split_blocks(fitter *f);

/* Converts to or from brush primitives, which takes the sizes of the textures. */
bool fit_primitives(fitter *f);

/* Brings TrenchBroom's header and worldspawn's "mapversion" into line with the target. */
bool fit_header(fitter *f);

/* Mends brushes and lists each change. Sets `changed` if there is any. */
bool repair_brushes(mapconv_map *map, mapconv_report *report, bool *changed);

#endif
