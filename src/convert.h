/* Converting one file, on its own or as one of many. */
#ifndef SRC_CONVERT_H
#define SRC_CONVERT_H

#include "command.h"
#include "paths.h"

typedef struct job {
    path input, output;
    const char *target; /* a name that mapconv_target takes */
} job;

/* What -t says, or else the output's extension. If neither names a format, prints an error and
 * returns NULL. */
const char *target_name(const command *c, const path *output);

/* The extension of the files that a target makes. */
const char *target_extension(const char *target);

/* Runs the jobs, and prints their messages. */
status run_jobs(const command *c, const job *jobs, size_t count);

#endif
