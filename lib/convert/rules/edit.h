/* Rules as edits, for a map that stays in its game or goes home. They leave no note. */
#ifndef CONVERT_RULES_EDIT_H
#define CONVERT_RULES_EDIT_H

#include "model/original.h"
#include "mapconv.h"

/* Once any has acted, the report says that there is no way back. */
bool edit_by_rules(mapconv_map *map, const mapconv_rules *rules, const mapconv_format *target,
                   mapconv_report *report);

/* The options' rules; or NULL if they made the port that has this key, or have edited the map
 * already. */
const mapconv_rules *rules_to_edit_by(const mapconv_map *map, original_key key,
                                      const mapconv_options *options);

#endif
