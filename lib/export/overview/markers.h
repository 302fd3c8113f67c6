/* The kinds of entity that an overview tells apart. */
#ifndef EXPORT_OVERVIEW_MARKERS_H
#define EXPORT_OVERVIEW_MARKERS_H

#include "export/overview/canvas.h"

typedef struct marker {
    const char *title;
    const char *classes; /* prefixes of class names, with blanks between them */
    symbol symbol;
    bool stands; /* the entities stand where a player can get to */
} marker;

enum {
    MARKER_COUNT = 9
};

/* The markers, with the most important first. */
extern const marker markers[MARKER_COUNT];

/* The entity's marker and origin; NULL unless it is a point entity that has an origin. */
const marker *marker_of(const mapconv_entity *entity, vec3 *origin);

#endif
