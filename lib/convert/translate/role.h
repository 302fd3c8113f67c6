/* One entity on its way to another game: what it was, and what it is so far. */
#ifndef CONVERT_TRANSLATE_ROLE_H
#define CONVERT_TRANSLATE_ROLE_H

#include "games/entities/actor.h"

/* The ways in which an entity can fall short of what it was. */
typedef enum shortfall {
    SHORT_OF_COUNTERPART,
    SHORT_OF_TABLE, /* it is a mod's */
    SHORT_OF_LIKENESS,
    SHORT_OF_LOCK,
    SHORT_OF_SKILL, /* so it is left out */
    SHORT_OF_ROOM,
    SHORTFALLS
} shortfall;

typedef struct role {
    mapconv_map *map;
    mapconv_entity *entity; /* which `now` describes */
    actor was, now;
    const meaning_row *meaning; /* that it is to have: at first its own */
    bool is_exit;               /* of a teleporter */
    unsigned shortfalls;        /* a bit for each */
} role;

static inline void fall_short(role *r, shortfall how, bool does)
{
    if (does)
        r->shortfalls |= 1U << how;
}

static inline bool falls_short(const role *r, shortfall how)
{
    return r->shortfalls >> how & 1;
}

static inline bool role_set(role *r, const char *key, slice value)
{
    return entity_set(r->map, r->entity, key, value);
}

/* The key may be NULL. */
static inline bool role_remove(role *r, const char *key)
{
    return !key || entity_remove(r->map, r->entity, key);
}

/* Keeps `now` true. */
bool role_set_class(role *r, const char *class, uint32_t flags);

static inline bool role_add_flags(role *r, uint32_t bits)
{
    return role_set_class(r, r->now.class->name, r->now.flags | bits);
}

/* Writes the number unless the game would take it anyway. */
bool role_set_setting(role *r, const char *key, double wanted);

/* In the key that the game's editors write. */
bool role_set_angles(role *r, angles wanted);

/* Of a door, a button or a trigger. */
bool role_set_wait(role *r, double wanted);

bool role_set_push(role *r, vec3 velocity);

#endif
