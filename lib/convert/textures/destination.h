/* Where a port's texture files go, and which files that are there may be replaced. */
#ifndef CONVERT_TEXTURES_DESTINATION_H
#define CONVERT_TEXTURES_DESTINATION_H

#include "convert/conversion.h"
#include "convert/texture_plan.h"

/* Whether the output has a place for other files. */
bool has_destination(const conversion *c);

/* The output's name without its extension, as one word that is safe in a map and in a shader. */
void put_port_stem(output *out, const conversion *c);

/* Sets the plan's container: the path of the WAD from the map's folder, or a $$M's own name for its
 * textures. */
bool name_container(const conversion *c);

/* Whose this output's files are marked as. */
uint32_t own_mark(const conversion *c);

typedef enum precedence {
    REPLACES_OWN, /* a file that was written for this output, and that nobody has changed; any other
                     only by force */
    KEEPS_ANY,
} precedence;

/* Adds the file under that name in the folder, or beside the output if that is NULL. Empties the
 * content. */
bool deliver(const conversion *c, const char *folder, slice name, output *content, precedence rule);

/* An imported file names no WAD, since its editor adds those as it exports. This names the ones
 * that the options give. */
bool name_given_wads(const conversion *c);

#endif
