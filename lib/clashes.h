/* Checking, before any job of a run begins, that the jobs' inputs and outputs do not clash. */
#ifndef CLASHES_H
#define CLASHES_H

#include "mapconv.h"

/* True if no job writes a file that another reads or writes. Otherwise the error says which do. */
bool jobs_are_apart(const mapconv_job *jobs, size_t count, mapconv_report *report);

#endif
