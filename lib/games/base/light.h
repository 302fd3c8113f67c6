/* Lights and the sun by the base rules, which read the keys of any game and never change.
 * games/lamp.h has each game's own rules. */
#ifndef GAMES_BASE_LIGHT_H
#define GAMES_BASE_LIGHT_H

#include "model/entity.h"

#define USUAL_REACH 300

#define SUN_CLASS "light_environment"
#define KEY_SUN_DIRECTION "_sunlight_mangle"
#define KEY_SUN_BRIGHTNESS "_sunlight"

typedef struct light {
    double color[3]; /* red, green and blue, where 1 is full */
    double reach;    /* in units */
} light;

/* Whether the entity is a light. Half-Life's light_environment is the sun, and does not count. */
bool entity_is_light(const mapconv_entity *entity);

light light_of(const mapconv_entity *entity);

/* `yaw` and `pitch` are the direction in which the sun's light travels, in degrees. A negative
 * pitch is down. */
typedef struct sun {
    double yaw, pitch;
    double color[3];
    double brightness; /* 0 if the sun gives no light */
} sun;

/* Quake's compilers know three keys for the sun's direction; mapconv writes the first. */
extern const char *const sun_direction_keys[3];

/* Whether this worldspawn or light_environment gives a sun. */
bool sun_of(const mapconv_entity *entity, sun *result);

/* Reads a colour whose parts go up to 1 or up to 255, and gives parts up to 1. White if the entity
 * has no such key. */
void entity_color(const mapconv_entity *entity, const char *key, double color[3]);

/* Sets the key to the colour. White needs no key, and gets none. */
bool entity_set_color(mapconv_map *map, mapconv_entity *entity, const char *key,
                      const double color[3]);

#endif
