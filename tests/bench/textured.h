/* A level whose every brush has a texture of its own. */
#ifndef S_BENCH_TEXTURED_H
#define S_BENCH_TEXTURED_H

#include <stdbool.h>

/* Writes level.map, which is Hexen II's, its images and target.lmp into the folder, which ends in a
 * slash. The images are noise in true colour, which is the most work for a palette. */
bool make_textured_level(const char *folder, unsigned count, unsigned side);

#endif
