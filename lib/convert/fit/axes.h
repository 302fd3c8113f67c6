/* Giving faces the target's form of projection. */
#ifndef CONVERT_FIT_AXES_H
#define CONVERT_FIT_AXES_H

#include "convert/fitter.h"

/* For the brush at hand, whose faces are otherwise as the target will show them. It carries what
 * the way back needs. */
bool fit_axes(fitter *f, mapconv_brush *brush);

#endif
