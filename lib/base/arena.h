/* Memory that is taken piece by piece and freed all at once. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/text.h"

/* Zero an arena to start. */
typedef struct arena {
    struct arena_chunk *newest;
    char *next;
    size_t room;
    size_t total;
    size_t not_prefaulted; /* bytes at the end of `room` whose pages are not yet asked for */
    struct adopted_block *adopted;
} arena;

/* The functions that allocate return NULL, or null text, when memory has run out, and never
 * otherwise. */
void *arena_take(arena *a, size_t count, size_t size);
void *arena_zeroed(arena *a, size_t count, size_t size);
void *arena_copy(arena *a, const void *items, size_t count, size_t size);

/* Makes the arena free a block from malloc, and returns the block. On failure the block stays the
 * caller's. */
void *arena_adopt(arena *a, void *memory);

/* Copies the parts one after another, and adds a NUL. */
slice arena_join(arena *a, const slice *parts, size_t count);

static inline slice arena_text(arena *a, slice text)
{
    return arena_join(a, &text, 1);
}

/* Moves all the memory of `other` into `a`, and leaves `other` empty. */
void arena_absorb(arena *a, arena *other);

void arena_free(arena *a);

/* Allocates as malloc does, for a block that will be filled at once and may be so large that its
 * page faults matter. */
void *allocate_large(size_t size);

#endif
