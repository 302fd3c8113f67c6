/* Globs: patterns with * and ?, which match a whole name in any letter case. A backslash makes the
 * next byte literal. */
#ifndef CONVERT_RULES_GLOB_H
#define CONVERT_RULES_GLOB_H

#include "base/output.h"

bool glob_matches(const char *glob, slice name);

/* Writes `pattern`, with each of its stars replaced by what the corresponding star of the glob has
 * matched. The name must match the glob. An earlier star matches as much as it can. */
void put_replaced(output *out, const char *glob, slice name, const char *pattern);

#endif
