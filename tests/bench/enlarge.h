/* Large maps from small ones. */
#ifndef TESTS_BENCH_ENLARGE_H
#define TESTS_BENCH_ENLARGE_H

#include <stdbool.h>

/* Repeats the brushes of the first entity that has any, usually the world, for about that many
 * bytes. A map that is large enough is taken as it is. `tenth` gets a tenth of all the brushes. */
bool enlarge(const char *seed, double bytes, const char *large, const char *tenth);

#endif
