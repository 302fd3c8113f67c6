/* The set of a map's surfaces is a hash table with linear probing, at most half full. Its hash has
 * a random key, so that no input can be made to collide. */
#include "model/surface.h"

#include "model/map.h"

bool same_numbers(const mapconv_surface *a, const mapconv_surface *b)
{
    if (a->number_count != b->number_count)
        return false;
    for (size_t i = 0; i < a->number_count; i++)
        if (a->numbers[i] != b->numbers[i])
            return false;
    return true;
}

uint32_t surface_bits(const mapconv_surface *surface, size_t number)
{
    bool usable = number < surface->number_count && fabs(surface->numbers[number]) < 1e15;
    return usable ? (uint32_t)(int64_t)surface->numbers[number] : 0;
}

/* The game is left out of the hash, so that map_set_game need not move any surface. */
static uint64_t hash_surface(const surface_set *set, const mapconv_surface *surface)
{
    hash_key key = set->key;
    if (surface->number_count) {
        double numbers[MAPCONV_MAX_SURFACE_NUMBERS];
        for (size_t i = 0; i < surface->number_count; i++)
            numbers[i] = surface->numbers[i] + 0.0; /* -0 becomes 0 */
        key.words[0] = keyed_hash(
            key, (slice){(const char *)numbers, surface->number_count * sizeof *numbers});
    }
    if (surface->material.length)
        key.words[1] = keyed_hash(key, surface->material);
    return keyed_hash(key, surface->texture);
}

static known_surface **slot(const surface_set *set, const mapconv_surface *wanted, uint64_t hash)
{
    for (size_t i = (size_t)hash;; i++) {
        known_surface **at = &set->slots[i & (set->capacity - 1)];
        if (!*at)
            return at;
        const mapconv_surface *held = &(*at)->surface;
        if ((*at)->hash == hash && held->game == wanted->game && same_numbers(held, wanted) &&
            text_equal(held->texture, wanted->texture) &&
            text_equal(held->material, wanted->material))
            return at;
    }
}

static bool grow(surface_set *set)
{
    surface_set grown = {.count = set->count, .capacity = set->capacity ? 2 * set->capacity : 256};
    grown.key = set->capacity ? set->key : random_hash_key();
    grown.slots = calloc(grown.capacity, sizeof(known_surface *));
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i])
            *slot(&grown, &set->slots[i]->surface, set->slots[i]->hash) = set->slots[i];
    free(set->slots);
    *set = grown;
    return true;
}

const mapconv_surface *map_surface(mapconv_map *map, const mapconv_surface *wanted)
{
    surface_set *set = &map->store->surfaces;
    if (set->count * 2 >= set->capacity && !grow(set))
        return NULL;
    uint64_t hash = hash_surface(set, wanted);
    known_surface **at = slot(set, wanted, hash);
    if (*at)
        return &(*at)->surface;
    known_surface made = {.surface = *wanted, .hash = hash, .variant = set->variant};
    for (size_t i = wanted->number_count; i < MAPCONV_MAX_SURFACE_NUMBERS; i++)
        made.surface.numbers[i] = 0;
    made.surface.texture = arena_text(map_arena(map), wanted->texture);
    made.surface.material = arena_text(map_arena(map), wanted->material);
    if (made.surface.texture.bytes && made.surface.material.bytes)
        *at = arena_copy(map_arena(map), &made, 1, sizeof made);
    if (!*at)
        return NULL;
    set->count++;
    (*at)->surface.self = &(*at)->surface;
    return &(*at)->surface;
}

void map_set_game(mapconv_map *map, mapconv_game game)
{
    const surface_set *set = &map->store->surfaces;
    for (size_t i = 0; i < set->capacity; i++) {
        if (set->slots[i]) {
            set->slots[i]->surface.game = game;
            set->slots[i]->meanings[0] = set->slots[i]->meanings[1] = 0;
        }
    }
    for (size_t i = 0; i < map->entity_count; i++)
        map->entities[i].game = game;
}

void map_set_variant(mapconv_map *map, unsigned variant)
{
    surface_set *set = &map->store->surfaces;
    set->variant = variant;
    for (size_t i = 0; i < set->capacity; i++) {
        if (set->slots[i]) {
            set->slots[i]->variant = variant;
            set->slots[i]->meanings[0] = set->slots[i]->meanings[1] = 0;
        }
    }
}

void surfaces_clear_marks(const surface_set *set)
{
    for (size_t i = 0; i < set->capacity; i++) {
        if (set->slots[i]) {
            set->slots[i]->seen = false;
            set->slots[i]->counted_as = NULL;
        }
    }
}

void surface_set_free(surface_set *set)
{
    free(set->slots);
    *set = (surface_set){0};
}
