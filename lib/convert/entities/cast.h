/* The cast: all of a level's entities on their way to another game, and how they name each other.
 */
#ifndef CONVERT_ENTITIES_CAST_H
#define CONVERT_ENTITIES_CAST_H

#include "convert/conversion.h"
#include "convert/entities/walls.h"
#include "convert/entity_plan.h"
#include "convert/translate/recast.h"

typedef struct member {
    role role; /* first, so that a member is known by it */
    entity_fate fate;
    bool takes_part;             /* or else a rule has settled it, or it is of another game */
    struct member *namesake;     /* the next that spawns and has its targetname */
    struct member *first_corner; /* among the first with a name and its namesakes; or NULL */
    size_t callers;              /* of the first with a name: how many have that as their target */
} member;

typedef struct cast {
    const conversion *conversion;
    const play_rules *from, *to;
    member *members; /* one for each of the map's entities */
    size_t count;
    ARRAY(member *) added;
    table names; /* the first member with each targetname, from 1 */
    table taken; /* every name that a new one must not be, in lower case; and stems' counts */
    output key;
    walls walls;
} cast;

/* `entities` are copies of the `olds`, which will be changed. Those whose `fates` are not yet
 * settled take part. */
bool cast_begin(cast *c, const mapconv_entity *olds, mapconv_entity *entities,
                const entity_fate *fates, size_t count);

/* Frees. False if memory ran out on the way. */
bool cast_end(cast *c);

#define EACH_MEMBER(m, c)                                                                          \
    for (member * (m) = (c)->members; (m) < END_OF((c)->members, (c)->count); (m)++)

/* Whether it has become something that the target spawns. */
static inline bool plays(const member *m)
{
    return m->takes_part && m->role.now.meaning && !m->fate.is_left_out;
}

/* The first that had that name at home; NULL if none had. */
member *member_named(cast *c, slice name);

static inline member *target_of(cast *c, const member *m)
{
    return member_named(c, actor_value(&m->role.was, "target"));
}

/* The corner that it goes to next; or NULL. */
static inline member *corner_after(cast *c, const member *m)
{
    const member *first = target_of(c, m);
    return first ? first->first_corner : NULL;
}

/* One that nothing has, such as "door1". It lasts as long as the map, and is null text when memory
 * has run out. */
slice new_name(cast *c, const char *stem);

/* Gives it such a one, under that key. */
slice give_new_name(cast *c, role *r, const char *key, const char *stem);

/* A new entity of that meaning, in the layer of `beside` and on its skills. It has no place yet.
 * NULL when memory has run out. */
member *add_member(cast *c, const char *meaning, const member *beside);

/* The same with that name, and placed near `beside` where it cannot make the level leak. */
member *add_helper(cast *c, const char *meaning, const member *beside, slice name);

/* A copy of its keys as they are now. */
member *add_copy(cast *c, const member *of);

#endif
