#include "failing.h"

#include "base/hash.h"

#include <errno.h>
#include <stdlib.h>

long allocations_left;
bool memory_is_tight;
void (*on_allocation)(void);

static bool allocation_fails(void)
{
    if (allocations_left && on_allocation)
        on_allocation();
    if (!allocations_left || --allocations_left)
        return false;
    errno = ENOMEM;
    return true;
}

static bool piece_fails(void)
{
    return memory_is_tight && allocation_fails();
}

WRAPPED(void *, malloc, size_t size)
{
    return allocation_fails() ? NULL : REAL(malloc)(size);
}

WRAPPED(void *, calloc, size_t count, size_t size)
{
    return allocation_fails() ? NULL : REAL(calloc)(count, size);
}

WRAPPED(void *, realloc, void *memory, size_t size)
{
    return allocation_fails() ? NULL : REAL(realloc)(memory, size);
}

WRAPPED(void *, arena_take, arena *a, size_t count, size_t size)
{
    return piece_fails() ? NULL : REAL(arena_take)(a, count, size);
}

WRAPPED(void *, arena_zeroed, arena *a, size_t count, size_t size)
{
    return piece_fails() ? NULL : REAL(arena_zeroed)(a, count, size);
}

WRAPPED(void *, arena_copy, arena *a, const void *items, size_t count, size_t size)
{
    return piece_fails() ? NULL : REAL(arena_copy)(a, items, count, size);
}

/* A table keeps its keys with this. */
WRAPPED(slice, arena_join, arena *a, const slice *parts, size_t count)
{
    return piece_fails() ? (slice){0} : REAL(arena_join)(a, parts, count);
}

WRAPPED(bool, array_grow, void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    const size_t few = 64; /* or filling an array would take the square of its length */
    bool ok = REAL(array_grow)(items, capacity, wanted, item_size);
    if (ok && memory_is_tight && item_size > 1 && wanted < few)
        *capacity = wanted + 1;
    return ok;
}
