/* An arena is a list of chunks from malloc. Each allocation takes the next bytes of the newest. */
#include "base/arena.h"

#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

enum {
    ALIGNMENT = 8, /* nothing in a map needs more than a double does */
    SMALLEST_CHUNK = 16 << 10,
    PAGE_BYTES = 4096,
    PREFAULT_BYTES = 256 << 10,
};

struct arena_chunk {
    struct arena_chunk *older;
    double memory[];
};

struct adopted_block {
    struct adopted_block *older;
    void *memory;
};

/* Asks for pages in one call. A fault for each page is slow, above all in a virtual machine. */
static void prefault(char *memory, size_t size)
{
#ifdef MADV_POPULATE_WRITE
    size_t skipped = -(uintptr_t)memory % PAGE_BYTES;
    if (memory && size >= PREFAULT_BYTES)
        madvise(memory + skipped, (size - skipped) / PAGE_BYTES * PAGE_BYTES, MADV_POPULATE_WRITE);
#else
    (void)memory, (void)size;
#endif
}

void *allocate_large(size_t size)
{
    char *memory = malloc(size);
    prefault(memory, size);
    return memory;
}

/* Chunks double, since pages that are never touched cost nothing. */
static bool add_chunk(arena *a, size_t needed)
{
    size_t room = needed + a->total + SMALLEST_CHUNK;
    struct arena_chunk *chunk = malloc(sizeof *chunk + room);
    if (!chunk)
        return false;
    chunk->older = a->newest;
    *a = (arena){chunk, (char *)chunk->memory, room, a->total + room, room, a->adopted};
    return true;
}

void *arena_take(arena *a, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4)
        return NULL;
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes >= a->room && !add_chunk(a, bytes))
        return NULL;
    if (a->room <= a->not_prefaulted && a->room > PREFAULT_BYTES) {
        prefault(a->next, PREFAULT_BYTES);
        a->not_prefaulted = a->room - PREFAULT_BYTES;
    }
    void *memory = a->next;
    a->next += bytes;
    a->room -= bytes;
    return memory;
}

void *arena_zeroed(arena *a, size_t count, size_t size)
{
    void *memory = arena_take(a, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *arena_copy(arena *a, const void *items, size_t count, size_t size)
{
    void *memory = arena_take(a, count, size);
    return memory && count ? memcpy(memory, items, count * size) : memory;
}

void *arena_adopt(arena *a, void *memory)
{
    struct adopted_block *block = arena_take(a, 1, sizeof *block);
    if (!block)
        return NULL;
    *block = (struct adopted_block){a->adopted, memory};
    a->adopted = block;
    return memory;
}

slice arena_join(arena *a, const slice *parts, size_t count)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        length += parts[i].length;
    char *joined = arena_take(a, length + 1, 1);
    if (!joined)
        return (slice){0};
    char *at = joined;
    for (size_t i = 0; i < count; at += parts[i++].length)
        if (parts[i].length)
            memcpy(at, parts[i].bytes, parts[i].length);
    *at = '\0';
    return (slice){joined, length};
}

void arena_absorb(arena *a, arena *other)
{
    struct arena_chunk **chunk = &a->newest;
    struct adopted_block **block = &a->adopted;
    while (*chunk)
        chunk = &(*chunk)->older;
    while (*block)
        block = &(*block)->older;
    *chunk = other->newest;
    *block = other->adopted;
    *other = (arena){0};
}

void arena_free(arena *a)
{
    for (const struct adopted_block *block = a->adopted; block; block = block->older)
        free(block->memory);
    while (a->newest) {
        struct arena_chunk *older = a->newest->older;
        free(a->newest);
        a->newest = older;
    }
    *a = (arena){0};
}
