/* The level's own settings, which are keys of worldspawn. */
#ifndef FORMATS_WMP_LEVEL_H
#define FORMATS_WMP_LEVEL_H

#include "formats/gamestudio/builder.h"

#define KEY_NEXUS "_wed_nexus"
#define KEY_SCRIPT "_wed_script"

enum {
    USUAL_NEXUS = 30, /* megabytes for the engine */
    LEVEL_COLORS = 6, /* four of fog, the sun's and the ambient one */
};

/* In percent. */
extern const struct level_color {
    const char *key;
    double usual[3];
} level_colors[LEVEL_COLORS];

typedef struct level {
    slice palette, script;
    double nexus, azimuth, elevation;
    double colors[LEVEL_COLORS][3];
    output wads, folders;  /* as values */
    mapconv_entity entity; /* with its place in the file and its notes */
} level;

/* As in a file that says nothing of them. */
level usual_level(void);

/* Adds a file's name to the WADs or the folders. */
void list_file(output *list, slice name);

/* Makes it the first entity if all has gone well, and frees it. */
bool level_finish(builder *b, level *l, bool ok);

#endif
