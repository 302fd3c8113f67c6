/* Back-translation: giving a thing that has no note to the game of its home.
 *
 * A thing gets no note if translating it back gives what it was, so stored files depend on this
 * folder. It uses only the base rules, and its results must never change. */
#ifndef CONVERT_BACK_BACK_H
#define CONVERT_BACK_BACK_H

#include "convert/conversion.h"

/* The step that follows the restoring of notes. */
bool translate_back(const conversion *c);

/* Removes the "origin" that an editor has given a model, where that key would move the model's
 * brushes at home. */
bool drop_added_pivot(mapconv_map *map, mapconv_entity *shown, mapconv_game home);

/* Sets `returns` if translating the entity back would give the `old` one. */
bool entity_would_return(mapconv_map *map, const mapconv_entity *entity, const mapconv_entity *old,
                         bool *returns);

/* What back-translation will know of a brush. A fitter fills this in through the functions below,
 * and never reads it. */
typedef struct way_back {
    const conversion *conversion;
    unsigned class_at_home, class_shown; /* the meanings of the brush's entity */
    unsigned brush_at_home;
} way_back;

/* For the brushes of an entity that was `old`, and that the target shows as `shown`. */
way_back way_back_of_entity(const conversion *c, const mapconv_entity *old,
                            const mapconv_entity *shown);

/* For one of those brushes, which has not been translated yet. `class` is that of the entity which
 * the target will show it in; NULL for its own entity. */
way_back way_back_of_brush(way_back of_entity, const mapconv_brush *old, const char *class);

/* Sets `returns` if the translated brush would get the surfaces of the `old` faces again. */
bool faces_would_return(const way_back *w, const mapconv_brush *brush, const mapconv_face *old,
                        bool *returns);

/* What the class of the shown entity says of the brush. A note of surfaces records this. */
unsigned said_by_shown_class(const way_back *w);

/* Whether a brush that came from a block would get that block again, from its faces and the keys of
 * its entity; and whether it would get the block's flags from its faces alone. */
bool block_would_return(const way_back *w, const mapconv_entity *entity,
                        const mapconv_brush *brush);
bool block_flags_would_return(const way_back *w, const mapconv_brush *brush);

/* Whether the way back would know a block that has been made of a brush as just that brush's, and
 * drop it. `keyed` is the brush's entity if that has a block's keys, and otherwise NULL. */
bool block_would_be_dropped(const way_back *w, const mapconv_entity *keyed,
                            const mapconv_block *block);

#endif
