/* The steps of translating entities that need the whole level: the other entities, or the walls. */
#ifndef CONVERT_ENTITIES_STEPS_H
#define CONVERT_ENTITIES_STEPS_H

#include "convert/entities/level.h"

/* Decides the meanings that depend on what an entity fires, or on what fires it. Runs before the
 * entities are translated by the tables. */
void choose_meanings(level_entities *level);

/* The steps that follow the tables, in their order. The first two are in places.c, and the others
 * in links.c, triggers.c, doors.c and trains.c. */
bool keep_out_of_walls(level_entities *level);
bool ensure_start(level_entities *level);
bool keep_links(level_entities *level);
bool fit_triggers(level_entities *level);
bool link_doors(level_entities *level);
bool route_trains(level_entities *level);

/* Gives one warning for each kind of entity_loss, which names every class that has that loss. */
bool report_entity_losses(const level_entities *level);

/* Adds a relay near `beside`, which has that name and fires `target` after the delay. */
bool add_relay(level_entities *level, const level_entity *beside, slice name, slice target,
               double delay);

#endif
