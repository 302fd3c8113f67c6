/* The grid of a patch's control points. */
#ifndef MODEL_PATCH_H
#define MODEL_PATCH_H

#include "model/map.h"

static inline vec3 patch_point(const mapconv_patch *patch, size_t index)
{
    const double *control = &patch->controls[index * CONTROL_NUMBERS];
    return (vec3){control[0], control[1], control[2]};
}

/* Whether the patch divides into Bezier pieces, which are three by three and share their edges. */
static inline bool patch_is_whole(const mapconv_patch *patch)
{
    return patch->width >= 3 && patch->width % 2 && patch->height >= 3 && patch->height % 2;
}

#endif
