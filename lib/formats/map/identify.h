/* Which dialect a .map is in. That is known only after the whole file: flags come and go within
 * one brush, and headers and "mapversion" are often missing or stale. */
#ifndef FORMATS_MAP_IDENTIFY_H
#define FORMATS_MAP_IDENTIFY_H

#include "model/map.h"

/* What the faces and patches show. Zero it to start. */
typedef struct evidence {
    unsigned forms; /* a bit for each mapconv_form */
    bool patches;
    size_t most_numbers;
    size_t names, folder_names; /* distinct textures, and those with a slash */
    long liquids;               /* those named as in Half-Life, less those named as in Quake */
    bool quake3_names, halflife_tools;
    bool has_nonzero_numbers; /* some face does not end in "0 0 0" */
    double version;           /* of the line that starts a Doom 3 map; or 0 */
    bool equations;
    unsigned counts;         /* a bit for each count of numbers */
    bool has_no_break_space; /* has a no-break space */
} evidence;

/* Leaves each surface marked as seen; identify_dialect clears that. */
void evidence_add(evidence *e, const mapconv_brush *brush);

const mapconv_format *identify_dialect(const mapconv_map *map, const evidence *e,
                                       const char **reason);

#endif
