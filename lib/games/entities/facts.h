/* An actor is an entity as its game runs it: what it means, and what it does there. */
#ifndef GAMES_ENTITIES_FACTS_H
#define GAMES_ENTITIES_FACTS_H

#include "games/entities/tables.h"
#include "geometry/mesher.h"
#include "model/entity.h"

typedef struct entity_facts {
    const mapconv_entity *entity;
    const play_rules *game;     /* NULL if its game has no table */
    const class_row *class;     /* NULL if that game does not spawn it */
    const meaning_row *meaning; /* NULL if no other game has its like */
    family family;
    uint32_t flags;
    box bounds;  /* of its brushes, but for origin brushes; empty if it has none, or no meaning */
    vec3 origin; /* the centre of its origin brush, or else its key */
    bool has_origin_brush;
} entity_facts;

/* False when memory has run out. */
bool facts_read(entity_facts *facts, const mapconv_entity *entity, const play_rules *game,
                mesher *m);

bool game_spawns(const play_rules *game, const mapconv_entity *entity);

/* Gives it that game's class of that name and those flags, and so their meaning. */
void facts_set_class(entity_facts *facts, const play_rules *game, slice class, uint32_t flags);

uint32_t entity_flags(const mapconv_entity *entity);

/* It must be in the table. */
const meaning_row *meaning_named(const play_rules *game, const char *name);

static inline bool facts_means(const entity_facts *facts, const char *name)
{
    return facts->meaning && strcmp(facts->meaning->name, name) == 0;
}

static inline bool facts_has_brushes(const entity_facts *facts)
{
    return !box_is_empty(facts->bounds);
}

static inline slice facts_value(const entity_facts *facts, const char *key)
{
    return mapconv_value(facts->entity, key);
}

static inline vec3 facts_centre(const entity_facts *facts)
{
    return facts_has_brushes(facts) ? box_centre(facts->bounds) : facts->origin;
}

bool row_applies(subject of, const entity_facts *facts);

/* NULL if its family has no such flag in any game. */
const flag_row *flag_named(const entity_facts *facts, const char *name);

bool facts_has_flag(const entity_facts *facts, const flag_row *row);

static inline bool facts_is_flagged(const entity_facts *facts, const char *name)
{
    const flag_row *row = flag_named(facts, name);
    return row && facts_has_flag(facts, row);
}

/* What its game takes for the key if that is absent or 0. */
double facts_default(const entity_facts *facts, const char *key);

/* The key's number, or else the default. */
double facts_setting(const entity_facts *facts, const char *key);

/* The space about its origin that it takes as it appears; empty if it has none. For the `is_exit`
 * of a teleporter, that is the player's. */
box facts_spawn_box(const entity_facts *facts, bool is_exit);

/* The middle of the bottom. */
static inline vec3 feet_of(box space)
{
    return vec3_with(box_centre(space), AXIS_Z, space.low.z);
}

/* From the last of its keys for that. Straight up is a pitch of -90. */
angles facts_angles(const entity_facts *facts);

#define FOR_EVER (-1.0)

/* Of unit length. */
vec3 forward_of(angles a);

/* Of a door or a button: the way that it slides, its size along a way, and how far it goes. */
angles slide_angles(const entity_facts *facts);
double slide_span(const entity_facts *facts, vec3 way);
double slide_distance(const entity_facts *facts);

/* Until a door or a button returns, or a trigger works again; or FOR_EVER. */
double facts_wait(const entity_facts *facts);

double lift_drop(const entity_facts *facts);

/* Of a rotating door. */
double turn_degrees(const entity_facts *facts);

/* The point of a train that rides on its corners. */
vec3 train_anchor(const entity_facts *facts);

/* Of a push that has a direction. */
vec3 push_velocity(const entity_facts *facts);

/* Of one that throws from one point so that another is the top of the arc. */
vec3 throw_velocity(vec3 from, vec3 top);

#endif
