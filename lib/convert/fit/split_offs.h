/* Parts: the entities that take brushes out of the world, where the target can say that a brush is
 * detail or passable, or has a block's flags, only by its entity. */
#ifndef CONVERT_FIT_SPLIT_OFFS_H
#define CONVERT_FIT_SPLIT_OFFS_H

#include "convert/fitter.h"

typedef struct split_off_kind {
    const char *class;          /* NULL for the entity's own */
    const mapconv_block *block; /* NULL unless it needs keys */
    /* Its class and textures say its flags, so a key for them would only undo an edit to those. */
    bool flags_show;
} split_off_kind;

/* The parts of the entity at hand. Zero it to start. */
typedef struct split_offs {
    ARRAY(struct split_off) list;
    table numbers; /* from 1, by kind */
} split_offs;

/* The class that says what a brush's own entity does not, or NULL. */
const char *class_for(const fitter *f, unsigned meaning, unsigned class_meaning);

/* What that class says. */
unsigned meaning_of_class(const char *class);

bool split_offs_add(fitter *f, split_offs *p, split_off_kind kind, const mapconv_brush *brush);

/* A group that would be left empty beside its only part becomes that part instead. */
bool split_offs_can_replace(const split_offs *p, const mapconv_entity *owner, size_t brushes_left);
bool split_offs_replace(fitter *f, split_offs *p, mapconv_entity *owner);

/* Appends the parts to the entities, with their notes, and empties the list. */
bool split_offs_finish(fitter *f, split_offs *p, const mapconv_entity *owner,
                       entity_list *entities);

void split_offs_free(split_offs *p);

#endif
