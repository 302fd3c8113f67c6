/* Running the steps of a conversion. */
#ifndef CONVERT_ORDER_H
#define CONVERT_ORDER_H

#include "convert/conversion.h"

/* The part of a call that is done before the first step. */
#define PROGRESS_BEFORE_STEPS 0.1

/* Restores the map's notes, and fits the map to the target. The caller sets the members of `c` as
 * far as `repairs`. After a failure the map can only be freed. */
bool run_conversion(conversion c);

#endif
