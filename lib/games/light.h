/* Lights and the sun, from the keys of any game. */
#ifndef GAMES_LIGHT_H
#define GAMES_LIGHT_H

#include "model/entity.h"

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

/* WED's default. */
#define WED_SUN ((sun){.yaw = 180, .pitch = -60})

/* Quake's compilers know three names for the key; mapconv writes the first. */
extern const char *const sun_direction_keys[3];

/* Whether this worldspawn or light_environment gives a sun. */
bool sun_of(const mapconv_entity *entity, sun *result);

#endif
