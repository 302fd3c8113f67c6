/* Finding the gaps that a player gets to, and so which floor of each column is worth showing.
 *
 * Two flood fills start at the entities. One passes to any neighbouring gap with enough headroom,
 * and finds the level's air. The other also heeds how high a player can climb, and finds the floors
 * that are walked on. */
#include "export/overview/heightfield.h"
#include "export/overview/markers.h"

/* The highest ledge that is climbed, in units. A Quake player jumps 44 high, and steps up 18
 * without it. */
static const float highest_climb = 48;

/* How many units an entity may be below its floor. Mappers sink things a little into the floor, and
 * games lift them out. */
static const double sunken = 8;

typedef struct gap_place {
    uint32_t column, gap;
} gap_place;

typedef struct flood {
    heightfield *field;
    access_kind access;
    ARRAY(gap_place) pending;
} flood;

static bool reach(flood *f, size_t column, size_t index)
{
    gap *g = &f->field->gaps.items[index];
    if (g->access >= f->access || (f->access == ACCESS_ON_FOOT && !g->shows))
        return true;
    g->access = (uint8_t)f->access;
    return array_push(&f->pending, (gap_place){(uint32_t)column, (uint32_t)index});
}

/* A player swims to the surface, and rides a lift as high as the map has it. */
static bool can_pass(const gap *from, const gap *to, access_kind by)
{
    if (lesser(from->ceiling, to->ceiling) - greater(from->floor, to->floor) < LEAST_HEADROOM)
        return false;
    float footing = from->cover == COVER_NONE ? from->floor : from->cover_top;
    float climb = from->steep && from->cover == COVER_NONE ? 0 : highest_climb;
    return by == ACCESS_BY_AIR || to->floor - footing <= climb;
}

static bool step_into(flood *f, const gap *from, size_t column)
{
    const heightfield *h = f->field;
    for (size_t i = h->starts[column]; i < h->starts[column + 1]; i++)
        if (can_pass(from, &h->gaps.items[i], f->access) && !reach(f, column, i))
            return false;
    return true;
}

static bool step_from(flood *f, gap_place at)
{
    const grid *g = &f->field->grid;
    const gap *from = &f->field->gaps.items[at.gap];
    size_t x = at.column % g->width;
    size_t y = at.column / g->width;
    /* The last gap to be found is the next to be taken, so the flood runs along rows, as memory
     * does. */
    return (!y || step_into(f, from, at.column - g->width)) &&
           (y + 1 == g->height || step_into(f, from, at.column + g->width)) &&
           (!x || step_into(f, from, at.column - 1)) &&
           (x + 1 == g->width || step_into(f, from, at.column + 1));
}

static bool is_roof(const heightfield *h, size_t column, size_t index)
{
    for (size_t i = index + 1; i < h->starts[column + 1]; i++)
        if (h->gaps.items[i].shows)
            return !h->gaps.items[index].indoors;
    return false;
}

static bool start_at(flood *f, const mapconv_entity *entity, bool stands)
{
    const heightfield *h = f->field;
    vec3 point;
    size_t column;
    const marker *m = marker_of(entity, &point);
    if (!m || m->stands != stands || !grid_column(&h->grid, point, &column))
        return true;
    for (size_t i = h->starts[column]; i < h->starts[column + 1]; i++) {
        const gap *g = &h->gaps.items[i];
        if (point.z + sunken >= g->floor)
            return point.z > g->ceiling || (!stands && is_roof(h, column, i)) ||
                   reach(f, column, i);
    }
    return true;
}

/* Floods from the entities whose marker's `stands` is as given. Sets `started` if any of them is in
 * a gap. */
static bool flood_from(heightfield *h, const mapconv_map *map, bool stands, access_kind by,
                       bool *started)
{
    flood f = {.field = h, .access = by};
    bool ok = true;
    for (size_t i = 0; ok && i < map->entity_count; i++)
        ok = start_at(&f, &map->entities[i], stands);
    *started = f.pending.count > 0;
    while (ok && f.pending.count)
        ok = step_from(&f, f.pending.items[--f.pending.count]);
    free(f.pending.items);
    return ok;
}

/* Lights and models may be anywhere, even outside the level, so they are only a last resort. */
bool heightfield_find_access(heightfield *h, const mapconv_map *map)
{
    if (!flood_from(h, map, true, ACCESS_BY_AIR, &h->sealed) ||
        !flood_from(h, map, true, ACCESS_ON_FOOT, &h->walked) ||
        (!h->walked && !flood_from(h, map, false, ACCESS_ON_FOOT, &h->walked)))
        return false;
    for (size_t i = 0; i < h->gaps.count; i++)
        if (h->gaps.items[i].access != ACCESS_NONE && isinf(h->gaps.items[i].ceiling))
            h->sealed = false;
    return true;
}

/* What is under a ceiling is more likely a floor than what is under the sky. */
static int interest_of(const heightfield *h, const gap *g)
{
    if (!g->shows || (h->sealed && g->access == ACCESS_NONE))
        return 0;
    return g->access == ACCESS_ON_FOOT ? 5 : 1 + 2 * g->access + g->indoors;
}

const gap *heightfield_shown_gap(const heightfield *h, size_t column)
{
    const gap *shown = NULL;
    int most = 0;
    for (size_t i = h->starts[column]; i < h->starts[column + 1]; i++) {
        int interest = interest_of(h, &h->gaps.items[i]);
        if (interest > most) {
            most = interest;
            shown = &h->gaps.items[i];
        }
    }
    return shown;
}
