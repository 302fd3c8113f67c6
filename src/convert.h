/* Converting one file, on its own or as one of many. */
#ifndef SRC_CONVERT_H
#define SRC_CONVERT_H

#include "command.h"
#include "paths.h"

typedef struct job {
    path input, output;
    const char *target; /* for mapconv_target */
} job;

/* What -t says, or else the output's extension. If neither tells, this says so and gives NULL. */
const char *target_name(const command *c, const path *output);

/* The extension of the files that such a name makes. */
const char *target_extension(const char *target);

/* Converts, and prints what there is to say. */
status run_jobs(const command *c, const job *jobs, size_t count);

#endif
