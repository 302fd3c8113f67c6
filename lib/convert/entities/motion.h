/* Making an entity that has its new class face, move and hurt as it did. */
#ifndef CONVERT_ENTITIES_MOTION_H
#define CONVERT_ENTITIES_MOTION_H

#include "convert/entities/edit.h"

bool translate_motion(entity_edit *r);

#endif
