/* One entity on its way to another game: what it was, and what it is so far. */
#ifndef CONVERT_ENTITIES_EDIT_H
#define CONVERT_ENTITIES_EDIT_H

#include "games/entities/facts.h"

/* The ways in which an entity can fall short of what it was. */
typedef enum entity_loss {
    LACKS_COUNTERPART,
    IS_UNKNOWN_CLASS, /* it is a mod's */
    IS_IMITATED,
    LACKS_LOCK,
    IS_OF_OTHER_SKILL, /* so it is left out */
    LACKS_ROOM,
    ENTITY_LOSS_KINDS
} entity_loss;

typedef struct entity_edit {
    mapconv_map *map;
    mapconv_entity *entity; /* which `now` describes */
    entity_facts was, now;
    const meaning_row *meaning; /* that it is to have: at first its own */
    bool is_exit;               /* of a teleporter */
    unsigned losses;            /* a bit for each */
} entity_edit;

static inline void note_loss(entity_edit *r, entity_loss how, bool does)
{
    if (does)
        r->losses |= 1U << how;
}

static inline bool has_loss(const entity_edit *r, entity_loss how)
{
    return r->losses >> how & 1;
}

static inline bool edit_set(entity_edit *r, const char *key, slice value)
{
    return entity_set(r->map, r->entity, key, value);
}

/* The key may be NULL. */
static inline bool edit_remove(entity_edit *r, const char *key)
{
    return !key || entity_remove(r->map, r->entity, key);
}

/* Keeps `now` true. */
bool edit_set_class(entity_edit *r, const char *class, uint32_t flags);

static inline bool edit_add_flags(entity_edit *r, uint32_t bits)
{
    return edit_set_class(r, r->now.class->name, r->now.flags | bits);
}

/* Writes the number unless the game would take it anyway. */
bool edit_set_setting(entity_edit *r, const char *key, double wanted);

/* In the key that the game's editors write. */
bool edit_set_angles(entity_edit *r, angles wanted);

/* Of a door, a button or a trigger. */
bool edit_set_wait(entity_edit *r, double wanted);

bool edit_set_push(entity_edit *r, vec3 velocity);

#endif
