/* Finding the entity that a brush needs around it, to be in another game what it was in its own. */
#ifndef CONVERT_TRANSLATE_HOST_H
#define CONVERT_TRANSLATE_HOST_H

#include "games/meaning.h"

/* The class and the keys of an entity, but for a light's. Its brushes are left as they are. */
bool translate_host(mapconv_map *map, mapconv_entity *entity, mapconv_game game);

/* All zero if the brush's own entity will do. */
typedef struct host {
    const char *class; /* NULL for the entity's own */
    unsigned keys;     /* the meaning that its keys must say */
} host;

static inline bool same_host(host a, host b)
{
    return a.keys == b.keys &&
           (a.class && b.class ? strcmp(a.class, b.class) == 0 : a.class == b.class);
}

/* For a brush with that meaning, and FENCE if it has one, in an entity that has been translated and
 * now `says` so much. If it is `alone`, all the entity's brushes are alike, so the entity itself
 * may change. Otherwise the brush must leave it. */
host host_for(const mapconv_entity *entity, unsigned says, unsigned meaning, bool alone);

/* What a new entity of that kind means. */
unsigned host_meaning(mapconv_game game, host h);

bool become_host(mapconv_map *map, mapconv_entity *entity, host h);

#endif
