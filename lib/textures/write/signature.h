/* The last line of each texture file that mapconv writes. It tells for which map that was, and
 * whether the file has been changed since. No game reads past a file's pictures, and in a shader
 * script it is a comment. */
#ifndef TEXTURES_WRITE_MARK_H
#define TEXTURES_WRITE_MARK_H

#include "base/output.h"

/* Never 0. */
uint32_t owner_of_stem(slice stem);

void put_mark(output *file, uint32_t owner);

/* 0 unless the file is just as mapconv wrote it. If so, it takes the mark off. */
uint32_t take_mark(slice *file);

#endif
