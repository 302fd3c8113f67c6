/* The entities that stand for a map's own in a $$M, and the notes that bring those back. */
#ifndef CONVERT_FIT_RECORDS_H
#define CONVERT_FIT_RECORDS_H

#include "convert/fitter.h"

/* Zero it to start. */
typedef struct records {
    entity_list entities; /* the world first; none has brushes */
    ARRAY(size_t) of;     /* for each of the map's entities: its stand-in, or NO_RECORD */
    ARRAY(struct sighting) sightings; /* for each stand-in */
    mapconv_map *preview;
} records;

#define NO_RECORD SIZE_MAX

/* Chooses them, and finds out how they will read back. */
bool choose_records(fitter *f, records *s);

/* Adds the notes for one of the map's entities, apart from its brushes, and counts what is lost. */
void carry_recorded(fitter *f, const records *s, size_t index, output *notes);

/* For a map that has no worldspawn. */
void carry_made_world(const records *s, output *notes);

void records_free(records *s);

#endif
