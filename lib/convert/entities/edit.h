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
    IS_FOR_OTHER_SKILL, /* so it is left out */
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

static inline void mark_loss(entity_edit *edit, entity_loss kind, bool applies)
{
    if (applies)
        edit->losses |= 1U << kind;
}

static inline bool has_loss(const entity_edit *edit, entity_loss kind)
{
    return edit->losses >> kind & 1;
}

static inline bool edit_set(entity_edit *edit, const char *key, slice value)
{
    return entity_set(edit->map, edit->entity, key, value);
}

static inline bool edit_set_number(entity_edit *edit, const char *key, double value)
{
    return entity_set_number(edit->map, edit->entity, key, value);
}

static inline bool edit_set_point(entity_edit *edit, const char *key, vec3 point)
{
    return entity_set_point(edit->map, edit->entity, key, point);
}

/* The key may be NULL. */
static inline bool edit_remove(entity_edit *edit, const char *key)
{
    return !key || entity_remove(edit->map, edit->entity, key);
}

/* Keeps `now` true. */
bool edit_set_class(entity_edit *edit, const char *class, uint32_t flags);

static inline bool edit_add_flags(entity_edit *edit, uint32_t bits)
{
    return edit_set_class(edit, edit->now.class->name, edit->now.flags | bits);
}

/* Writes the number unless the game would take it anyway. */
bool edit_set_setting(entity_edit *edit, const char *key, double wanted);

/* In the key that the game's editors write. */
bool edit_set_angles(entity_edit *edit, angles wanted);

/* Of a door, a button or a trigger. */
bool edit_set_wait(entity_edit *edit, double wanted);

bool edit_set_push(entity_edit *edit, vec3 velocity);

/* `entity` is a copy of the one that `was` describes. */
entity_edit begin_edit(mapconv_map *map, const entity_facts *was, mapconv_entity *entity,
                       const play_rules *game);

/* By the tables alone: what depends on other entities is for convert/entities/. A mod's entity is
 * left as it is, and so is one that the game will skip. */
bool translate_by_tables(entity_edit *edit);

/* Those that the game needs of every entity with its meaning. */
bool set_fixed_keys(entity_edit *edit);

/* Hides it from the modes in which the other was hidden, as far as its game can. */
bool hide_in_same_modes(entity_edit *edit, const entity_facts *other);

#endif
