/* Where a port's texture files go, and which files that are there may be replaced. */
#ifndef CONVERT_PORT_DESTINATION_H
#define CONVERT_PORT_DESTINATION_H

#include "convert/conversion.h"
#include "convert/texture_plan.h"

#define FILES_NOTE "files"

/* Whether the output has a place for other files. */
bool has_destination(const conversion *c);

/* The output's name without its extension, as one word that is safe in a map and in a shader. */
void put_port_stem(output *out, const conversion *c);

/* Sets the plan's container: the path of the WAD from the map's folder, or a $$M's own name for its
 * textures. */
bool name_container(const conversion *c);

/* Fills the plan's `own_files` from the notes of the output that is about to be replaced. */
bool recall_own_files(const conversion *c);

typedef enum precedence {
    REPLACES_OWN, /* a file that an earlier run wrote and nobody has changed; any other only by
                     force */
    KEEPS_ANY,
} precedence;

/* Adds the file, under that name in the folder for textures, and its check to `checks`. Empties the
 * content. */
bool deliver(const conversion *c, slice name, output *content, precedence rule, output *checks);

#endif
