/* Whether the outside reaches an entity, by the rules of today's qbsp. */
#ifndef EXPORT_LEAK_H
#define EXPORT_LEAK_H

#include "geometry/polygon.h"
#include "model/map.h"

/* Zero it to start, and free the way. */
typedef struct leak {
    point_list way; /* from the entity to the outside; empty if there is no leak */
    size_t entity;
    vec3 gap;            /* the narrowest place between the last room and the outside */
    bool has_detail;     /* the level does */
    bool is_too_complex; /* to tell */
    point_list *skin; /* set this to have a point in each piece of wall that the outside touches */
} leak;

/* A level of blocks needs no sealing, and has none. */
bool find_leak(leak *l, const mapconv_map *map, bool detail_seals);

#endif
