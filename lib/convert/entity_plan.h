/* What becomes of a map's entities in another game, beyond their keys. Restoring gives what the
 * input showed, convert/entities/ decides what the output will, and fitting carries that out. */
#ifndef CONVERT_ENTITY_PLAN_H
#define CONVERT_ENTITY_PLAN_H

#include "model/entity.h"

/* A box that an entity is given. */
typedef struct tool_brush {
    unsigned meaning; /* ORIGIN or TRIGGER; 0 for none */
    box bounds;
} tool_brush;

static inline tool_brush cube_about(vec3 centre, unsigned meaning)
{
    const double half_side = 8;
    return (tool_brush){meaning, box_grown((box){centre, centre}, half_side)};
}

typedef struct entity_outcome {
    bool is_left_out;   /* it goes into a note, with its brushes */
    bool hides_brushes; /* they do, and a record stands for them */
    bool is_settled;    /* its brushes have no say in its class and keys */
    bool is_reclassed;  /* by the user, so its brushes mean what the new class says */
    tool_brush added;
    slice ruled_as; /* of one that is added: the class whose rules for keys it follows, if any */
    slice file;     /* the stem of a side file that its brushes go into; null text for none */
    vec3 place;     /* which they are then relative to */
} entity_outcome;

/* How the input showed a restored entity, or one that an earlier conversion had added. */
typedef struct showing {
    const mapconv_entity *entity; /* NULL if only notes or blocks did */
    tool_brush added;
} showing;

/* Zero it to start. */
typedef struct entity_plan {
    ARRAY(showing) shown; /* one for each restored entity */
    ARRAY(showing) made;
    ARRAY(entity_outcome) outcomes; /* one for each entity of the output, or none at all */
} entity_plan;

static inline entity_outcome outcome_of_entity(const entity_plan *p, size_t index)
{
    return index < p->outcomes.count ? p->outcomes.items[index] : (entity_outcome){0};
}

static inline void entity_plan_free(entity_plan *p)
{
    free(p->shown.items);
    free(p->made.items);
    free(p->outcomes.items);
}

#endif
