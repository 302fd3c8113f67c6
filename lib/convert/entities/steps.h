/* What entities need of each other, and of the level, to work in another game. */
#ifndef CONVERT_ENTITIES_STEPS_H
#define CONVERT_ENTITIES_STEPS_H

#include "convert/entities/cast.h"

/* Before each is recast: settles the meanings that depend on what it fires, or on what fires it. */
void choose_meanings(cast *c);

/* After that, in this order. */
bool keep_out_of_walls(cast *c);
bool ensure_start(cast *c);
bool keep_links(cast *c);
bool fit_devices(cast *c);
bool link_doors(cast *c);
bool route_trains(cast *c);

/* One warning for each kind of shortfall, which names every class that has it. */
bool report_shortfalls(const cast *c);

/* For a format of records, in place of all those: movers become map entities, and corners paths. */
bool stage_movers(cast *c);

/* Makes `name` fire `target` after the delay, through a new relay near `beside`. */
bool add_relay(cast *c, const member *beside, slice name, slice target, double delay);

/* In place of all those, where one of the games has no tables. `olds` are the first so many of the
 * map's entities, as they were. */
bool recast_untabled(const conversion *c, mapconv_map *map, const mapconv_entity *olds,
                     size_t count);

#endif
