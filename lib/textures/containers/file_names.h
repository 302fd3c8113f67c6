/* What the containers share in which each texture is a file, in a folder that all maps use. */
#ifndef TEXTURES_CONTAINERS_FILE_NAMES_H
#define TEXTURES_CONTAINERS_FILE_NAMES_H

#include "textures/write/writer.h"

/* A path that is safe on any system and in a shader, and that does not depend on which other
 * textures the map has. */
texture_name fit_file_name(const name_request *request);

#endif
