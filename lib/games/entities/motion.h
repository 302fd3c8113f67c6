/* How far and how fast an actor moves, in units and seconds that are the same in every game. */
#ifndef GAMES_ENTITIES_MOTION_H
#define GAMES_ENTITIES_MOTION_H

#include "games/entities/facts.h"

#define FOR_EVER (-1.0)

/* Of unit length. */
vec3 forward_of(angles a);

/* Of a door or a button: the way that it slides, its size along a way, and how far it goes. */
angles slide_angles(const entity_facts *a);
double slide_span(const entity_facts *a, vec3 way);
double slide_distance(const entity_facts *a);

/* Until a door or a button returns, or a trigger works again; or FOR_EVER. */
double facts_wait(const entity_facts *a);

double lift_drop(const entity_facts *a);

/* Of a rotating door. */
double turn_degrees(const entity_facts *a);

/* The point of a train that rides on its corners. */
vec3 train_anchor(const entity_facts *a);

/* Of a push that has a direction. */
vec3 push_velocity(const entity_facts *a);

/* Of one that throws from one point so that another is the top of the arc. */
vec3 throw_velocity(vec3 from, vec3 top);

#endif
