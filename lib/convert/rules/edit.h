/* Applies a user's rules as plain edits, to a map that stays in its game or goes home. Such edits
 * leave no notes. */
#ifndef CONVERT_RULES_EDIT_H
#define CONVERT_RULES_EDIT_H

#include "mapconv.h"
#include "model/original.h"

/* If any rule changes the map, the report says that there is no way back. */
bool edit_by_rules(mapconv_map *map, const mapconv_rules *rules, const mapconv_format *target,
                   mapconv_report *report);

/* The options' rules; or NULL if those rules made the port that has this key, or have edited the
 * map already. */
const mapconv_rules *rules_to_edit_by(const mapconv_map *map, original_key key,
                                      const mapconv_options *options);

#endif
