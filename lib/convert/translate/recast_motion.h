/* Making an entity that has its new class face, move and hurt as it did. */
#ifndef CONVERT_TRANSLATE_RECAST_MOTION_H
#define CONVERT_TRANSLATE_RECAST_MOTION_H

#include "convert/translate/role.h"

bool recast_motion(role *r);

#endif
