/* Parts: the entities that take brushes out of the world, where the target can say that a brush is
 * detail or passable, or has a block's flags, only by its entity. */
#ifndef CONVERT_PARTS_H
#define CONVERT_PARTS_H

#include "convert/fitter.h"

typedef struct part_kind {
    const char *class;          /* NULL for the entity's own */
    const mapconv_block *block; /* NULL unless it needs keys */
    /* Its class and textures say its flags, so a key for them would only undo an edit to those. */
    bool flags_show;
} part_kind;

/* The parts of the entity at hand. Zero it to start. */
typedef struct parts {
    ARRAY(struct part) list;
    table numbers; /* from 1, by kind */
} parts;

/* The class that says what a brush's own entity does not, or NULL. */
const char *class_for(const fitter *f, unsigned meaning, unsigned holder);

/* What that class says. */
unsigned class_meaning(const char *class);

bool parts_add(fitter *f, parts *p, part_kind kind, const mapconv_brush *brush);

/* A group that would be left empty beside its only part becomes that part instead. */
bool parts_can_replace(const parts *p, const mapconv_entity *owner, size_t brushes_left);
bool parts_replace(fitter *f, parts *p, mapconv_entity *owner);

/* Appends the parts to the entities, with their notes, and empties the list. */
bool parts_finish(fitter *f, parts *p, const mapconv_entity *owner, entity_list *entities);

void parts_free(parts *p);

#endif
