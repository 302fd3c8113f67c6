/* The cast: all of a level's entities on their way to another game, and how they name each other.
 */
#ifndef CONVERT_ENTITIES_LEVEL_H
#define CONVERT_ENTITIES_LEVEL_H

#include "convert/conversion.h"
#include "convert/entities/edit.h"
#include "convert/entities/walls.h"
#include "convert/entity_plan.h"

typedef struct level_entity {
    entity_edit edit; /* first, so that a member is known by it */
    entity_outcome outcome;
    bool is_translatable; /* or else a rule has settled it, or it is of another game */
    struct level_entity *next_with_name; /* the next that spawns and has its targetname */
    struct level_entity *first_corner; /* among the first with a name and its namesakes; or NULL */
    size_t times_targeted; /* of the first with a name: how many have that as their target */
} level_entity;

typedef struct level_entities {
    const conversion *conversion;
    const play_rules *from, *to;
    level_entity *entities; /* one for each of the map's entities */
    size_t count;
    ARRAY(level_entity *) added;
    table names;      /* the first member with each targetname, from 1 */
    table used_names; /* every name that a new one must not be, in lower case; and stems' counts */
    output scratch;
    walls walls;
} level_entities;

/* How the conversion's tables have a game; NULL if they do not. */
static inline const play_rules *play_in(const conversion *c, mapconv_game game)
{
    return play_of(c->entities->tables, game);
}

/* Adds an entity to the map that is being translated. */
bool append_entity(const conversion *c, mapconv_entity entity, entity_outcome outcome);

/* Gives `steps` the map's entities, of which those that are not yet settled take part. Then records
 * their outcomes, and appends the entities that the steps have added. */
bool run_on_level(const conversion *c, bool (*steps)(level_entities *level));

#define EACH_ENTITY(e, level)                                                                      \
    for (level_entity * (e) = (level)->entities; (e) < END_OF((level)->entities, (level)->count);  \
         (e)++)

/* Whether it has become something that the target spawns. */
static inline bool spawns_in_target(const level_entity *e)
{
    return e->is_translatable && e->edit.now.meaning && !e->outcome.is_left_out;
}

/* The first that had that name at home; NULL if none had. */
level_entity *entity_named(level_entities *level, slice name);

static inline level_entity *target_of(level_entities *level, const level_entity *e)
{
    return entity_named(level, facts_value(&e->edit.was, "target"));
}

/* The corner that it goes to next; or NULL. */
static inline level_entity *corner_after(level_entities *level, const level_entity *e)
{
    const level_entity *first = target_of(level, e);
    return first ? first->first_corner : NULL;
}

/* One that nothing has, such as "door1". It lasts as long as the map, and is null text when memory
 * has run out. */
slice new_name(level_entities *level, const char *stem);

/* Gives it such a one, under that key. */
slice give_new_name(level_entities *level, entity_edit *edit, const char *key, const char *stem);

/* A new entity of that meaning, in the layer of `beside` and on its skills. It has no place yet.
 * NULL when memory has run out. */
level_entity *add_level_entity(level_entities *level, const char *meaning,
                               const level_entity *beside);

/* The same with that name, and placed near `beside` where it cannot make the level leak. */
level_entity *add_named_point(level_entities *level, const char *meaning,
                              const level_entity *beside, slice name);

/* A copy of its keys as they are now. */
level_entity *add_copy(level_entities *level, const level_entity *of);

#endif
