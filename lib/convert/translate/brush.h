/* Saying in one game's words what a brush means in another's. */
#ifndef CONVERT_TRANSLATE_BRUSH_H
#define CONVERT_TRANSLATE_BRUSH_H

#include "convert/losses.h"
#include "convert/translate/surface.h"

/* What a brush means, and what the entity that will hold it says already. */
typedef struct intent {
    unsigned meaning;
    unsigned class_meaning;
    unsigned unsaid; /* what its entity said before it was translated, and says no more */
} intent;

/* What all the faces of the brush have in common; the caller fills in the rest. */
surface_request request_for(const mapconv_brush *brush, intent wanted, rule_set rules);

/* Whether any face is of another game, or has numbers that do not suit the target. */
bool brush_is_foreign(const mapconv_brush *brush, const mapconv_format *target);

/* Gives the faces of the brush at hand the target's surfaces, and counts what is lost. */
bool translate_faces(losses *l, mapconv_brush *brush, intent wanted);

#endif
