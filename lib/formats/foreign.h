/* Files that are no level, but that people take for one. */
#ifndef FORMATS_FOREIGN_H
#define FORMATS_FOREIGN_H

#include "base/call.h"

/* False, with an error that says what it is and what to do, if its first bytes show that. */
bool may_be_level(slice input, mapconv_report *report);

#endif
