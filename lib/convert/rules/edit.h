/* Rules as edits, for a map that stays in its game or goes home. They leave no note. */
#ifndef CONVERT_RULES_EDIT_H
#define CONVERT_RULES_EDIT_H

#include "mapconv.h"

/* Once any has acted, the report says that there is no way back. */
bool edit_by_rules(mapconv_map *map, const mapconv_rules *rules, const mapconv_format *target,
                   mapconv_report *report);

#endif
