/* Large maps from small ones. */
#ifndef TESTS_BENCH_ENLARGE_H
#define TESTS_BENCH_ENLARGE_H

#include <stdbool.h>

/* Repeats each entity's brushes a whole number of times, for about that many bytes. `tenth`
 * gets a tenth as many. */
bool enlarge(const char *seed, double bytes, const char *large, const char *tenth);

#endif
