/* Whether many conversions would get in each other's way. */
#ifndef CLASHES_H
#define CLASHES_H

#include "mapconv.h"

/* True if no job writes a file that another reads or writes. Otherwise the error says which do. */
bool jobs_are_apart(const mapconv_job *jobs, size_t count, mapconv_report *report);

#endif
