/* Checking, before any job of a run begins, that the jobs' inputs and outputs do not clash. */
#ifndef CLASHES_H
#define CLASHES_H

#include "base/hash.h"

/* True if no job writes a file that another reads or writes. Otherwise the error says which do.
 * Adds each job's output to the file set `outputs`. */
bool jobs_are_apart(const mapconv_job *jobs, size_t count, table *outputs, mapconv_report *report);

#endif
