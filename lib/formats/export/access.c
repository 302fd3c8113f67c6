/* Where a player gets to, and so which floor of each column is worth showing. */
#include "formats/export/markers.h"
#include "formats/export/survey.h"

/* Units. A Quake player jumps 44 high, and steps up 18 without it. */
static const float highest_climb = 48;

/* Units. Mappers sink things a little into the floor, and games lift them out. */
static const double sunken = 8;

typedef struct spot {
    uint32_t column, gap;
} spot;

typedef struct flood {
    survey *survey;
    approach access;
    ARRAY(spot) front, next;
} flood;

static bool reach(flood *f, size_t column, size_t index)
{
    gap *g = &f->survey->gaps.items[index];
    if (g->access >= f->access || (f->access == ACCESS_ON_FOOT && !g->shows))
        return true;
    g->access = (uint8_t)f->access;
    return array_push(&f->next, (spot){(uint32_t)column, (uint32_t)index});
}

/* A player swims to the surface, and rides a lift as high as the map has it. */
static bool can_pass(const gap *from, const gap *to, approach by)
{
    if (lesser(from->ceiling, to->ceiling) - greater(from->floor, to->floor) < LEAST_HEADROOM)
        return false;
    float footing = from->cover == COVER_NONE ? from->floor : from->cover_top;
    float climb = from->steep && from->cover == COVER_NONE ? 0 : highest_climb;
    return by == ACCESS_BY_AIR || to->floor - footing <= climb;
}

static bool step_into(flood *f, const gap *from, size_t column)
{
    const survey *s = f->survey;
    for (size_t i = s->starts[column]; i < s->starts[column + 1]; i++)
        if (can_pass(from, &s->gaps.items[i], f->access) && !reach(f, column, i))
            return false;
    return true;
}

static bool step_from(flood *f, spot at)
{
    const grid *g = &f->survey->grid;
    const gap *from = &f->survey->gaps.items[at.gap];
    size_t x = at.column % g->width;
    size_t y = at.column / g->width;
    return (!x || step_into(f, from, at.column - 1)) &&
           (x + 1 == g->width || step_into(f, from, at.column + 1)) &&
           (!y || step_into(f, from, at.column - g->width)) &&
           (y + 1 == g->height || step_into(f, from, at.column + g->width));
}

static bool spread(flood *f)
{
    while (f->next.count) {
        if (!array_resize(&f->front, f->next.count))
            return false;
        memcpy(f->front.items, f->next.items, f->next.count * sizeof(spot));
        f->next.count = 0;
        for (size_t i = 0; i < f->front.count; i++)
            if (!step_from(f, f->front.items[i]))
                return false;
    }
    return true;
}

/* What stands where a player gets to is the best witness. Lights and models may be anywhere, on a
 * roof or outside the level, so they are heard only if there is no better one. */
typedef enum witness {
    WITNESS_STANDING,
    WITNESS_INDOORS,
    WITNESS_ANY,
} witness;

static bool start_at(flood *f, const mapconv_entity *entity, witness heard)
{
    const survey *s = f->survey;
    vec3 point;
    size_t column;
    const marker *m = marker_of(entity, &point);
    if (!m || (heard == WITNESS_STANDING && !m->stands) || !grid_column(&s->grid, point, &column))
        return true;
    for (size_t i = s->starts[column]; i < s->starts[column + 1]; i++) {
        const gap *g = &s->gaps.items[i];
        if (point.z + sunken >= g->floor)
            return point.z > g->ceiling || (heard == WITNESS_INDOORS && !g->indoors) ||
                   reach(f, column, i);
    }
    return true;
}

/* Sets `started` if any entity is in a gap. */
static bool flood_from_entities(survey *s, const mapconv_map *map, approach by, bool *started)
{
    flood f = {.survey = s, .access = by};
    bool ok = true;
    for (witness heard = WITNESS_STANDING; heard <= WITNESS_ANY && !f.next.count; heard++)
        for (size_t i = 0; ok && i < map->entity_count; i++)
            ok = start_at(&f, &map->entities[i], heard);
    *started = f.next.count > 0;
    ok = ok && spread(&f);
    free(f.front.items);
    free(f.next.items);
    return ok;
}

bool survey_access(survey *s, const mapconv_map *map)
{
    if (!flood_from_entities(s, map, ACCESS_BY_AIR, &s->sealed) ||
        !flood_from_entities(s, map, ACCESS_ON_FOOT, &s->walked))
        return false;
    for (size_t i = 0; i < s->gaps.count; i++)
        if (s->gaps.items[i].access != ACCESS_NONE && isinf(s->gaps.items[i].ceiling))
            s->sealed = false;
    return true;
}

/* What is under a ceiling is more likely a floor than what is under the sky. */
static int interest_of(const survey *s, const gap *g)
{
    if (!g->shows || (s->sealed && g->access == ACCESS_NONE))
        return 0;
    return g->access == ACCESS_ON_FOOT ? 5 : 1 + 2 * g->access + g->indoors;
}

const gap *survey_shown(const survey *s, size_t column)
{
    const gap *shown = NULL;
    int most = 0;
    for (size_t i = s->starts[column]; i < s->starts[column + 1]; i++) {
        int interest = interest_of(s, &s->gaps.items[i]);
        if (interest > most) {
            most = interest;
            shown = &s->gaps.items[i];
        }
    }
    return shown;
}
