/* Which dialect a .map is in. The dialect is known only after the whole file has been read: flags
 * come and go within one brush, and headers and "mapversion" are often missing or stale. */
#ifndef FORMATS_MAP_IDENTIFY_H
#define FORMATS_MAP_IDENTIFY_H

#include "model/map.h"

/* What a map's faces and patches show of its dialect. Zero it to start. */
typedef struct evidence {
    unsigned forms; /* a bit for each mapconv_form that some face has */
    bool patches;
    size_t faces;
    size_t faces_with[MAPCONV_MAX_SURFACE_NUMBERS + 1]; /* by the count of their last numbers */
    size_t most_numbers;
    size_t names, folder_names; /* how many textures there are, and how many have a slash */
    long liquids; /* the liquids named as in Half-Life, less the liquids named as in Quake */
    bool quake3_names, halflife_tools;
    bool has_nonzero_numbers; /* some face does not end in "0 0 0" */
    double version;           /* the number on the line that starts a Doom 3 map, or 0 */
    bool equations;
    bool has_no_break_space; /* some texture's name has a no-break space */
} evidence;

/* Adds what a brush shows. Each surface is left marked as seen, until identify_dialect clears the
 * marks. */
void evidence_add(evidence *e, const mapconv_brush *brush);

const mapconv_format *identify_dialect(const mapconv_map *map, const evidence *e,
                                       const char **reason);

#endif
