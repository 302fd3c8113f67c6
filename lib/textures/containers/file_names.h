/* What the containers share in which each texture is a file, in a folder that all maps use. */
#ifndef TEXTURES_CONTAINERS_FILE_NAMES_H
#define TEXTURES_CONTAINERS_FILE_NAMES_H

#include "textures/write/writer.h"

/* A path that is safe on any system and in a shader, and that does not depend on which other
 * textures the map has. */
texture_name fit_file_name(const name_request *request);

/* Whether a texture gets a file. A placeholder for a missing wall would hide the user's own file.
 */
static inline bool needs_own_file(const texture_to_write *t)
{
    return !is_no_texture(t->name) && (t->home || t->meaning);
}

#endif
