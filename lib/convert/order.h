/* The order of a conversion's steps. */
#ifndef CONVERT_ORDER_H
#define CONVERT_ORDER_H

#include "model/original.h"

/* Restores the map's notes, and fits it to the target. After a failure it can only be freed. */
bool fit_map(mapconv_map *map, const mapconv_format *target, const mapconv_options *options,
             bool repair, mapconv_report *report);

/* What the options ask to multiply the map by, unless that has been done. */
double factor_due(const mapconv_map *map, const mapconv_options *options);

/* The options' rules; or NULL if those made this port, or have edited the map already. */
const mapconv_rules *rules_to_edit_by(const mapconv_map *map, original_key key,
                                      const mapconv_options *options);

#endif
