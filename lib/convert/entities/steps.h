/* What entities need of each other, and of the level, to work in another game. */
#ifndef CONVERT_ENTITIES_STEPS_H
#define CONVERT_ENTITIES_STEPS_H

#include "convert/entities/level.h"

/* Before each is recast: settles the meanings that depend on what it fires, or on what fires it. */
void choose_meanings(level_entities *c);

/* After that, in this order. */
bool keep_out_of_walls(level_entities *c);
bool ensure_start(level_entities *c);
bool keep_links(level_entities *c);
bool fit_devices(level_entities *c);
bool link_doors(level_entities *c);
bool route_trains(level_entities *c);

/* One warning for each kind of shortfall, which names every class that has it. */
bool report_entity_losses(const level_entities *c);

/* Makes `name` fire `target` after the delay, through a new relay near `beside`. */
bool add_relay(level_entities *c, const level_entity *beside, slice name, slice target,
               double delay);

#endif
