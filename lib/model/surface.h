/* The surfaces of a map, each kept once: two faces are alike if their pointers are equal. */
#ifndef MODEL_SURFACE_H
#define MODEL_SURFACE_H

#include "base/arena.h"

/* Places in mapconv_surface.numbers. */
enum {
    NUMBER_CONTENTS = 0,
    NUMBER_SURFACE = 1,
    NUMBER_VALUE = 2,
    NUMBER_WED_FLAGS = 0,
    NUMBER_AMBIENT = 1,
    NUMBER_ALBEDO = 2,
    USUAL_NUMBERS = 3, /* a colour or a UV list follows these */
};

/* Every surface in a map is the start of one of these, so that what many faces would ask about it
 * is worked out once. */
typedef struct known_surface {
    mapconv_surface surface;
    uint64_t hash;
    unsigned meaning; /* see games/meaning.h */
    bool seen;        /* free for a pass that visits each surface once; it must clear it */
    struct {
        const mapconv_surface *result;
        uint64_t request;
    } translation;                     /* the latest one */
    const mapconv_surface *counted_as; /* the latest that a report has heard of */
} known_surface;

typedef struct surface_set {
    known_surface **slots; /* NULL where free */
    size_t count, capacity;
} surface_set;

static inline known_surface *known(const mapconv_surface *surface)
{
    return (known_surface *)(uintptr_t)surface; /* NOLINT(performance-no-int-to-ptr) */
}

/* The map's surface that equals this one, whose text need not last; NULL if memory has run out. */
const mapconv_surface *map_surface(mapconv_map *map, const mapconv_surface *wanted);

/* For a reader that knows the game only when it has seen the whole file. */
void map_set_game(mapconv_map *map, mapconv_game game);

/* Makes the surfaces that a caller's reader has filled in into the map's own. */
bool map_adopt_surfaces(mapconv_map *map);

void surfaces_clear_seen(const surface_set *set);

bool same_numbers(const mapconv_surface *a, const mapconv_surface *b);

/* A number as 32 flag bits, whether it was written signed or not. */
uint32_t surface_bits(const mapconv_surface *surface, size_t number);

void surface_set_free(surface_set *set);

#endif
