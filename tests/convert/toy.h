/* A toy binary format, which knows nothing but the public header. */
#ifndef TESTS_CONVERT_TOY_H
#define TESTS_CONVERT_TOY_H

#include "mapconv.h"

/* All hold brushes of Quake II with Valve 220 axes, apart from the last. What the write-only one
 * writes, the read-only one reads. */
extern const mapconv_format toy_format, read_only_toy, write_only_toy, toy_of_blocks;

#endif
