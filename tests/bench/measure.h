/* Timing other programs. */
#ifndef TESTS_BENCH_MEASURE_H
#define TESTS_BENCH_MEASURE_H

#include <stddef.h>

typedef struct cost {
    double seconds; /* of wall time */
    double bytes;   /* the peak of resident memory */
} cost;

/* Runs a command, with its standard output in that file. Ends the benchmark if it fails. */
cost measure(const char *const *command, const char *output);

double file_size(const char *path);

/* Sorts the values. */
double median(double *values, size_t count);

#endif
