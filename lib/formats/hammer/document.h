/* A level as Hammer and its kin keep it: solids and entities that are filed under groups and
 * visgroups. A reader adds those in any order, and they become TrenchBroom's groups and layers. */
#ifndef FORMATS_HAMMER_DOCUMENT_H
#define FORMATS_HAMMER_DOCUMENT_H

#include "base/call.h"
#include "model/groups.h"

/* Where the editor keeps an object, by the file's own ids. 0 is none. */
typedef struct filing {
    uint32_t group, visgroup;
    bool is_hidden; /* so that no compiler sees it */
} filing;

/* A group or a visgroup. */
typedef struct folder {
    uint32_t id;
    slice name;
    filing filing;  /* a visgroup has only `is_hidden`, which counts if nothing in it is shown */
    bool is_unseen; /* in the editor alone */
    mapconv_source source;
    const char *notes;
} folder;

typedef ARRAY(folder) folder_list;
typedef ARRAY(filing) filing_list;

/* Set the first two, and zero the rest. */
typedef struct document {
    mapconv_map *map;
    mapconv_report *report;
    folder_list groups, visgroups;
    mapconv_entity world;
    entity_list entities;
    brush_list world_brushes;
    filing_list entity_filings, brush_filings;

    /* Of the things that are being read. */
    pair_list pairs;
    brush_list brushes;
    face_list faces;
    uint32_t solids_visgroup; /* the first that one of the entity's solids is in */
} document;

/* An object has one layer, so any after its first visgroup are counted as lost. */
void file_under(document *d, filing *f, uint32_t visgroup, mapconv_place place);

/* Any bytes will do. */
bool add_key(document *d, slice key, slice value);
bool add_numbers_key(document *d, const char *key, const double *numbers, size_t count);

/* Refuses one too many. An empty name is no texture. */
bool add_solid_side(document *d, mapconv_face face, const mapconv_surface *surface,
                    const draft *projection);

/* Makes the faces that have been added a brush of the world, or of the entity at hand. */
bool end_solid(document *d, mapconv_brush brush, filing f, bool is_of_world);

/* These take the keys that have been added. An entity takes the brushes from number `first` on. */
bool end_entity(document *d, mapconv_entity entity, filing f, size_t first);
bool end_world(document *d, mapconv_entity world);

/* Gives the map its entities if all has gone well, and frees. */
bool document_finish(document *d, bool ok);

#endif
