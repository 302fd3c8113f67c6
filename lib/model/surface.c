#include "model/surface.h"

#include "base/hash.h"
#include "games/meaning.h"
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

/* The game is left out, so that map_set_game need not move anything. */
static uint64_t hash_surface(const mapconv_surface *surface)
{
    uint64_t hash = hash_text(0, surface->texture);
    for (size_t i = 0; i < surface->number_count; i++)
        hash = hash_number(hash, surface->numbers[i]);
    return surface->material.length ? hash_text(hash, surface->material) : hash;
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
    uint64_t hash = hash_surface(wanted);
    known_surface **at = slot(set, wanted, hash);
    if (*at)
        return &(*at)->surface;
    known_surface made = {.surface = *wanted, .hash = hash};
    for (size_t i = wanted->number_count; i < MAPCONV_MAX_SURFACE_NUMBERS; i++)
        made.surface.numbers[i] = 0;
    made.meaning = surface_meaning(&made.surface);
    made.surface.texture = arena_text(map_arena(map), wanted->texture);
    made.surface.material = arena_text(map_arena(map), wanted->material);
    if (made.surface.texture.bytes && made.surface.material.bytes)
        *at = arena_copy(map_arena(map), &made, 1, sizeof made);
    set->count += *at != NULL;
    return *at ? &(*at)->surface : NULL;
}

void map_set_game(mapconv_map *map, mapconv_game game)
{
    const surface_set *set = &map->store->surfaces;
    for (size_t i = 0; i < set->capacity; i++) {
        if (set->slots[i]) {
            set->slots[i]->surface.game = game;
            set->slots[i]->meaning = surface_meaning(&set->slots[i]->surface);
        }
    }
    for (size_t i = 0; i < map->entity_count; i++)
        map->entities[i].game = game;
}

bool map_adopt_surfaces(mapconv_map *map)
{
    for (mapconv_entity *e = map->entities; e && e < map->entities + map->entity_count; e++) {
        e->game = map->format->game;
        for (size_t b = 0; b < e->brush_count; b++) {
            for (size_t i = 0; i < e->brushes[b].face_count; i++) {
                mapconv_face *face = &e->brushes[b].faces[i];
                mapconv_surface wanted = face->surface ? *face->surface : (mapconv_surface){0};
                wanted.game = map->format->game;
                face->surface = map_surface(map, &wanted);
                if (!face->surface)
                    return false;
            }
        }
    }
    return true;
}

void surfaces_clear_seen(const surface_set *set)
{
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i])
            set->slots[i]->seen = false;
}

void surface_set_free(surface_set *set)
{
    free(set->slots);
    *set = (surface_set){0};
}
