/* The surfaces of a map, each kept once: two faces are alike if their pointers are equal. */
#ifndef MODEL_SURFACE_H
#define MODEL_SURFACE_H

#include "base/hash.h"

enum {
    USUAL_NUMBERS = 3 /* of mapconv_surface.numbers; a colour or a UV list follows these */
};

/* What a texture's own file, such as a shader or a .wal, says that its faces mean. */
typedef struct file_meaning {
    bool is_given;
    unsigned meaning; /* in the vocabulary of games/vocabulary.h */
} file_meaning;

/* Every surface that a map has made is the start of one of these, so that what many faces would ask
 * about it is worked out once. */
typedef struct known_surface {
    mapconv_surface surface;
    uint64_t hash;
    _Atomic unsigned meanings[2]; /* for games/meaning.h, which fills them even in a constant map */
    unsigned variant;             /* its set's */
    file_meaning file_meaning;
    bool is_cutout; /* its texture travels, and has holes */
    bool seen;      /* free for a pass that visits each surface once; it must clear it */
    struct surface_translation {
        const mapconv_surface *result;
        uint64_t request;
    } translations[2];                 /* the latest, by each set of rules */
    const mapconv_surface *counted_as; /* the latest that a report has heard of */
} known_surface;

typedef struct surface_set {
    known_surface **slots; /* NULL where free */
    size_t count, capacity;
    hash_key key;
    unsigned variant; /* of their game; see games/game.h */
} surface_set;

/* A caller's own surface is not, even if it was copied from one. */
static inline bool is_known(const mapconv_surface *surface)
{
    return surface->self == surface;
}

static inline known_surface *known(const mapconv_surface *surface)
{
    return (known_surface *)(uintptr_t)surface; /* NOLINT(performance-no-int-to-ptr) */
}

/* The map's surface that equals this one, whose text need not last; NULL if memory has run out. */
const mapconv_surface *map_surface(mapconv_map *map, const mapconv_surface *wanted);

/* The same with another name. */
static inline const mapconv_surface *surface_named(mapconv_map *map, const mapconv_surface *surface,
                                                   slice name)
{
    mapconv_surface renamed = *surface;
    renamed.texture = name;
    return map_surface(map, &renamed);
}

/* For a reader that knows the game only when it has seen the whole file. */
void map_set_game(mapconv_map *map, mapconv_game game);
void map_set_variant(mapconv_map *map, unsigned variant);

/* Clears `seen` and `counted_as`. */
void surfaces_clear_marks(const surface_set *set);

/* Whether it ends in "0 0 0". */
static inline bool has_zero_flags(const mapconv_surface *surface)
{
    const double *n = surface->numbers;
    return surface->number_count == USUAL_NUMBERS && n[0] == 0 && n[1] == 0 && n[2] == 0;
}

bool same_numbers(const mapconv_surface *a, const mapconv_surface *b);

/* A number as 32 flag bits, whether it was written signed or not. */
uint32_t surface_bits(const mapconv_surface *surface, size_t number);

void surface_set_free(surface_set *set);

#endif
