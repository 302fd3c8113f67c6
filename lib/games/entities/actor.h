/* An actor is an entity as its game runs it: what it means, and what it does there. */
#ifndef GAMES_ENTITIES_ACTOR_H
#define GAMES_ENTITIES_ACTOR_H

#include "games/entities/tables.h"
#include "geometry/mesher.h"
#include "model/entity.h"

typedef struct actor {
    const mapconv_entity *entity;
    const play_rules *game;     /* NULL if its game has no table */
    const class_row *class;     /* NULL if that game does not spawn it */
    const meaning_row *meaning; /* NULL if no other game has its like */
    family family;
    uint32_t flags;
    box bounds;  /* of its brushes, but for origin brushes; empty if it has none, or no meaning */
    vec3 origin; /* the centre of its origin brush, or else its key */
    bool has_origin_brush;
} actor;

/* False when memory has run out. */
bool actor_read(actor *a, const mapconv_entity *entity, const play_rules *game, mesher *m);

bool game_spawns(const play_rules *game, const mapconv_entity *entity);

/* Gives it that game's class of that name and those flags, and so their meaning. */
void actor_set_class(actor *a, const play_rules *game, slice class, uint32_t flags);

uint32_t entity_flags(const mapconv_entity *entity);

/* It must be in the table. */
const meaning_row *meaning_named(const char *name);

static inline bool actor_means(const actor *a, const char *name)
{
    return a->meaning && strcmp(a->meaning->name, name) == 0;
}

static inline bool actor_has_brushes(const actor *a)
{
    return !box_is_empty(a->bounds);
}

static inline slice actor_value(const actor *a, const char *key)
{
    return mapconv_value(a->entity, key);
}

static inline vec3 actor_centre(const actor *a)
{
    return actor_has_brushes(a) ? box_centre(a->bounds) : a->origin;
}

bool row_is_about(subject of, const actor *a);

/* NULL if its family has no such flag in any game. */
const flag_row *flag_named(const actor *a, const char *name);

bool actor_has_flag(const actor *a, const flag_row *row);

static inline bool actor_is_flagged(const actor *a, const char *name)
{
    const flag_row *row = flag_named(a, name);
    return row && actor_has_flag(a, row);
}

/* What its game takes for the key if that is absent or 0. */
double actor_default(const actor *a, const char *key);

/* The key's number, or else the default. */
double actor_setting(const actor *a, const char *key);

/* The space about its origin that it takes as it appears; empty if it has none. For the `is_exit`
 * of a teleporter, that is the player's. */
box actor_body(const actor *a, bool is_exit);

/* The middle of the bottom. */
static inline vec3 feet_of(box body)
{
    return vec3_with(box_centre(body), AXIS_Z, body.low.z);
}

/* From the last of its keys for that. Straight up is a pitch of -90. */
angles actor_angles(const actor *a);

#endif
