/* Whether many conversions would get in each other's way. */
#ifndef SRC_CLASHES_H
#define SRC_CLASHES_H

#include "convert.h"

/* True if no job writes a file that another reads or writes. Otherwise it says which do. */
bool jobs_are_apart(const job *jobs, size_t count, bool in_place);

#endif
