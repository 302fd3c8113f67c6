/* Files that are no level, but that people take for one. */
#ifndef FORMATS_FOREIGN_H
#define FORMATS_FOREIGN_H

#include "base/call.h"

/* Fails if the input's first bytes show another kind of file, with an error that says what the file
 * is and what to do. */
bool may_be_level(slice input, mapconv_report *report);

#endif
