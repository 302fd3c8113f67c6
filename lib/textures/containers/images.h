/* The containers of images with scripts: Quake III's shaders, and Doom 3's materials, which are
 * only read. */
#ifndef TEXTURES_CONTAINERS_IMAGES_H
#define TEXTURES_CONTAINERS_IMAGES_H

#include "textures/container.h"

extern const texture_container shaders_container, materials_container;

#endif
