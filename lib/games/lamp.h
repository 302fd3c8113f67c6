/* A lamp is what a game's light compiler makes of an entity: a point light, a spotlight or the sun.
 * Each game has lamp_rules, which read a lamp from an entity's keys and write the keys for one. */
#ifndef GAMES_LAMP_H
#define GAMES_LAMP_H

#include "games/base/light.h"

typedef enum lamp_kind {
    LAMP_NONE,
    LAMP_POINT,
    LAMP_SPOT,
    LAMP_SUN,
} lamp_kind;

typedef struct lamp {
    lamp_kind kind;
    double color[3]; /* red, green and blue, where 1 is full */
    double strength;
    double reach;        /* in units; equal to the strength, unless the lamp fades faster */
    vec3 aim;            /* the direction of a spotlight or the sun, of any length */
    double inner, outer; /* degrees from a spotlight's axis, to where it fades and where it ends */
} lamp;

/* How one game reads and writes lamps. `to_target` is the vector from the entity to its target, and
 * is NULL if the entity has none. */
typedef struct lamp_rules {
    lamp (*read)(const mapconv_entity *entity, const vec3 *to_target);
    /* set_light writes the colour and the strength. set_beam writes the kind, the aim and the cone,
     * and is NULL in a game without beams. */
    bool (*set_light)(mapconv_map *map, mapconv_entity *entity, const lamp *l);
    bool (*set_beam)(mapconv_map *map, mapconv_entity *entity, const lamp *l,
                     const vec3 *to_target);
    bool aims_by_target; /* a beam can be aimed only by a target */
    bool has_world_sun;  /* the sun is in worldspawn's keys, and is no entity of its own */
    bool takes_reach; /* the reach is written as the strength, for lack of another way to say it */
    /* a key that is always written, since `read` also takes other games' keys */
    const char *own_key;
    /* The keys that give a lamp's reach directly, in a list that ends in NULL; or NULL. */
    const char *const *lengths;
} lamp_rules;

/* Reads the entity's lamp by the rules of its own game. */
lamp lamp_of(const mapconv_entity *entity, const vec3 *to_target);

/* Fills the table with the index, plus 1, of the first entity with each targetname. */
bool index_names(table *names, const mapconv_map *map);

/* Sets `way` to the vector from the entity to its target, and returns `way`. NULL if the target is
 * not in `names`, which index_names has filled. */
const vec3 *way_to_target(const table *names, const mapconv_map *map, const mapconv_entity *entity,
                          vec3 *way);

/* The rest is what the games' lamp_rules are built from. */

bool has_lamp_class(const mapconv_entity *entity);

/* Convert between a direction and its angles in degrees. A negative pitch is down. */
vec3 aim_of(double yaw, double pitch);
angles angles_of(vec3 aim);

/* Like aim_of, but a yaw of -1 is up, and a yaw of -2 is down. */
vec3 aim_of_angle(double yaw, double pitch);

/* The key's number; or `otherwise` if the key is absent or 0. */
double number_or(const mapconv_entity *entity, const char *key, double otherwise);

/* Reads a point light from "_color" and from the first of two keys that gives a strength. The
 * colour is scaled so that its largest part is 1. */
lamp lamp_of_full_color(const mapconv_entity *entity, const char *key, const char *other_key);

/* set_plain_light writes "light" and "_color". set_light_of_full_color does so for games that scale
 * a colour so that its largest part is 1. */
bool set_plain_light(mapconv_map *map, mapconv_entity *entity, const lamp *l);
bool set_light_of_full_color(mapconv_map *map, mapconv_entity *entity, const lamp *l);

/* Removes every game's keys for a beam, and sets the class. If `class` is "light", a torch or a
 * similar lamp keeps its own class. */
bool clear_beam(mapconv_map *map, mapconv_entity *entity, const char *class);

#endif
