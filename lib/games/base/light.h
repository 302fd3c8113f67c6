/* Lights and the sun, by the base rules: from the keys of any game. games/lamp.h has each game's
 * own. */
#ifndef GAMES_BASE_LIGHT_H
#define GAMES_BASE_LIGHT_H

#include "model/entity.h"

#define USUAL_REACH 300

#define SUN_CLASS "light_environment"
#define KEY_SUN_DIRECTION "_sunlight_mangle"
#define KEY_SUN_BRIGHTNESS "_sunlight"

typedef struct light {
    double color[3]; /* 1 is full */
    double reach;    /* units */
} light;

/* Half-Life's light_environment is the sun, and no light. */
bool entity_is_light(const mapconv_entity *entity);

light light_of(const mapconv_entity *entity);

/* The direction in which its light travels, in degrees. A negative pitch is down. */
typedef struct sun {
    double yaw, pitch;
    double color[3];
    double brightness; /* 0 if it is not lit */
} sun;

/* Quake's compilers know three names for the key; mapconv writes the first. */
extern const char *const sun_direction_keys[3];

/* Whether this worldspawn or light_environment gives a sun. */
bool sun_of(const mapconv_entity *entity, sun *result);

/* From 0 to 1, or to 255; white if there is no such key. */
void entity_color(const mapconv_entity *entity, const char *key, double color[3]);

/* White needs no key, and gets none. */
bool entity_set_color(mapconv_map *map, mapconv_entity *entity, const char *key,
                      const double color[3]);

#endif
