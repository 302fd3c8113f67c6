/* Where starts, monsters, pick-ups and teleporters' exits stand. */
#include "convert/entities/steps.h"

/* Units. */
static const double steps[] = {0, 8, -8, 16, -16};
static const double rounding =
    0.05; /* that a box may reach into a wall, or must stay clear of it */

enum {
    MOVES = COUNT_OF(steps) * COUNT_OF(steps) * COUNT_OF(steps)
};

/* Of two that are as far, the higher comes first: whatever is raised falls again. */
static int compare_moves(const void *left, const void *right)
{
    const vec3 *a = left;
    const vec3 *b = right;
    double farther = vec3_dot(*a, *a) - vec3_dot(*b, *b);
    if (farther != 0)
        return farther > 0 ? 1 : -1;
    return a->z != b->z ? (a->z < b->z) - (a->z > b->z) : vec3_compare(*a, *b);
}

static void list_moves(vec3 moves[MOVES])
{
    const size_t n = COUNT_OF(steps);
    for (size_t i = 0; i < MOVES; i++)
        moves[i] = (vec3){steps[i % n], steps[i / n % n], steps[i / n / n]};
    qsort(moves, MOVES, sizeof *moves, compare_moves);
}

/* What is asked of a place, from the most to the least. */
typedef enum demand {
    ROOMY, /* its origin is in the open too, and it touches nothing */
    CLEAR,
    DEMANDS
} demand;

static bool suits(level_entities *c, const entity_edit *r, vec3 origin, demand d, bool *does)
{
    box body = box_moved(facts_body(&r->now, r->is_exit), origin);
    vec3 home = box_centre(box_moved(facts_body(&r->was, r->is_exit), r->was.origin));
    bool may_touch = d == CLEAR || !c->to->touch_is_solid;
    return is_clear(&c->walls, box_grown(body, may_touch ? -rounding : rounding), does) &&
           (!*does || is_in_sight(&c->walls, home, box_centre(body), does)) &&
           (!*does || d == CLEAR || is_in_sight(&c->walls, box_centre(body), origin, does)) &&
           (!*does || stays_indoors(&c->walls, r->was.origin, origin, does));
}

/* One that had no room at home is the mapper's own affair. */
static bool leave_stuck(level_entities *c, entity_edit *r)
{
    box old = box_moved(facts_body(&r->was, r->is_exit), r->was.origin);
    bool was_clear;
    bool is_safe;
    if (!is_clear(&c->walls, box_grown(old, -rounding), &was_clear) ||
        !stays_indoors(&c->walls, r->was.origin, r->now.origin, &is_safe))
        return false;
    note_loss(r, LACKS_ROOM, was_clear);
    r->now.origin = is_safe ? r->now.origin : r->was.origin;
    return entity_set_point(r->map, r->entity, "origin", r->now.origin);
}

static bool find_room(level_entities *c, entity_edit *r, const vec3 moves[MOVES])
{
    bool found = false;
    for (size_t i = 0; i < (size_t)DEMANDS * MOVES; i++) {
        vec3 origin = vec3_add(r->now.origin, moves[i % MOVES]);
        if (!suits(c, r, origin, (demand)(i / MOVES), &found))
            return false;
        if (found) {
            r->now.origin = origin;
            return i % MOVES == 0 || entity_set_point(r->map, r->entity, "origin", origin);
        }
    }
    return leave_stuck(c, r);
}

bool keep_out_of_walls(level_entities *c)
{
    vec3 moves[MOVES];
    list_moves(moves);
    EACH_ENTITY (m, c) {
        entity_edit *r = &m->edit;
        bool stands = spawns_in_target(m) && !r->entity->brush_count &&
                      entity_has(r->entity, "origin") &&
                      !box_is_empty(facts_body(&r->was, r->is_exit)) &&
                      !box_is_empty(facts_body(&r->now, r->is_exit));
        if (stands && !find_room(c, r, moves))
            return false;
    }
    return true;
}

bool ensure_start(level_entities *c)
{
    const level_entity *first = NULL;
    EACH_ENTITY (m, c) {
        if (!m->outcome.is_left_out && entity_is(m->edit.entity, PLAYER_START))
            return true;
        first = first || !spawns_in_target(m) || m->edit.now.family != FAMILY_START ? first : m;
    }
    if (!first || !c->to->needs_start)
        return true;
    level_entity *start = add_level_entity(c, "start", first);
    return start && edit_set_class(&start->edit, PLAYER_START, 0) &&
           entity_set_point(start->edit.map, start->edit.entity, "origin",
                            first->edit.now.origin) &&
           edit_set_angles(&start->edit, facts_angles(&first->edit.now));
}
