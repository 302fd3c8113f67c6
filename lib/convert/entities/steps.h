/* What entities need of each other, and of the level, to work in another game. */
#ifndef CONVERT_ENTITIES_STEPS_H
#define CONVERT_ENTITIES_STEPS_H

#include "convert/entities/level.h"

/* Before each is recast: settles the meanings that depend on what it fires, or on what fires it. */
void choose_meanings(level_entities *level);

/* After that, in this order. */
bool keep_out_of_walls(level_entities *level);
bool ensure_start(level_entities *level);
bool keep_links(level_entities *level);
bool fit_triggers(level_entities *level);
bool link_doors(level_entities *level);
bool route_trains(level_entities *level);

/* One warning for each kind of shortfall, which names every class that has it. */
bool report_entity_losses(const level_entities *level);

/* Makes `name` fire `target` after the delay, through a new relay near `beside`. */
bool add_relay(level_entities *level, const level_entity *beside, slice name, slice target,
               double delay);

#endif
