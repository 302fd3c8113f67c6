/* Patterns with * and ?, which match a whole name in any letter case. A backslash makes the next
 * byte plain. */
#ifndef CONVERT_RULES_GLOB_H
#define CONVERT_RULES_GLOB_H

#include "base/output.h"

bool glob_matches(const char *glob, slice name);

/* For a name that matches: puts the pattern, with what each of the glob's stars has matched in
 * place of its own. An earlier star takes as much as it can. */
void put_replaced(output *out, const char *glob, slice name, const char *pattern);

#endif
