/* The entities that stand for a map's own in a $$M, and the notes that bring those back. */
#ifndef CONVERT_STAND_INS_H
#define CONVERT_STAND_INS_H

#include "convert/fitter.h"

/* Zero it to start. */
typedef struct stand_ins {
    entity_list entities; /* the world first; none has brushes */
    ARRAY(size_t) of;     /* for each of the map's entities: its stand-in, or NO_STAND_IN */
    ARRAY(struct sighting) sightings; /* for each stand-in */
    mapconv_map *preview;
} stand_ins;

#define NO_STAND_IN SIZE_MAX

/* Chooses them, and finds out how they will read back. */
bool choose_stand_ins(fitter *f, stand_ins *s);

/* Adds the notes for one of the map's entities, apart from its brushes, and counts what is lost. */
void carry_stood_in(fitter *f, const stand_ins *s, size_t index, output *notes);

/* For a map that has no worldspawn. */
void carry_made_world(const stand_ins *s, output *notes);

void stand_ins_free(stand_ins *s);

#endif
