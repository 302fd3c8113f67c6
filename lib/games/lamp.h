/* What a game's light compiler makes of an entity, and the keys that make it give a certain lamp.
 */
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
    double color[3]; /* 1 is full */
    double strength;
    double reach;        /* units; the strength, unless the game lets a lamp fade faster */
    vec3 aim;            /* of a spotlight or the sun; of any length */
    double inner, outer; /* degrees from a spotlight's axis, to where it fades and where it ends */
} lamp;

/* `to_target` leads from the entity to its target, and is NULL if it has none. */
typedef struct lamp_rules {
    lamp (*read)(const mapconv_entity *entity, const vec3 *to_target);
    /* The colour and the strength; and then the kind, the aim and the cone, if it has any. */
    bool (*set_light)(mapconv_map *map, mapconv_entity *entity, const lamp *l);
    bool (*set_beam)(mapconv_map *map, mapconv_entity *entity, const lamp *l,
                     const vec3 *to_target);
    bool aims_by_target; /* alone */
    bool has_world_sun;  /* it reads worldspawn's keys; or else the sun is a lamp */
    bool takes_reach;    /* as the strength, having no other way to say it */
    const char *own_key; /* that is always written, since `read` also takes other games' keys */
    const char *const *lengths; /* keys that give its reach outright, ending in NULL; or NULL */
} lamp_rules;

/* By its own game's rules. */
lamp lamp_of(const mapconv_entity *entity, const vec3 *to_target);

/* Gives the table the first entity with each targetname, from 1. */
bool index_names(table *names, const mapconv_map *map);

/* Sets and returns `way`, unless the entity's target is not among those. */
const vec3 *way_to_target(const table *names, const mapconv_map *map, const mapconv_entity *entity,
                          vec3 *way);

/* For the games' own rules. */

bool has_lamp_class(const mapconv_entity *entity);

/* In degrees. A negative pitch is down. */
vec3 aim_of(double yaw, double pitch);
angles angles_of(vec3 aim);

/* The same as aim_of, but a yaw of -1 is up, and -2 is down. */
vec3 aim_of_angle(double yaw, double pitch);

/* A number that the key gives, unless that is 0. */
double number_or(const mapconv_entity *entity, const char *key, double otherwise);

/* A point light, by "_color" and the first of two keys that gives a strength. The colour is scaled
 * so that its largest part is 1. */
lamp lamp_of_full_color(const mapconv_entity *entity, const char *key, const char *other_key);

/* These two write "light" and "_color". The second is for games that scale a colour so. */
bool set_plain_light(mapconv_map *map, mapconv_entity *entity, const lamp *l);
bool set_light_of_full_color(mapconv_map *map, mapconv_entity *entity, const lamp *l);

/* Removes every game's keys for a beam, and sets the class. A torch or the like counts as "light".
 */
bool clear_beam(mapconv_map *map, mapconv_entity *entity, const char *class);

#endif
