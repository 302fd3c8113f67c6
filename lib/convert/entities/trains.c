/* Trains must stop where they did, whichever point of them rides on the corners. */
#include "convert/entities/steps.h"
#include "games/entities/motion.h"
#include "games/vocabulary.h"

/* Units. A corner that had to go farther stays where the mapper put it, and a copy goes. */
static const double farthest_move = 100;

/* Each of many trains may need its own copy of one long route. Past so many steps for each of the
 * level's entities, the rest are left as they are, and reported. */
enum {
    STEPS_FOR_EACH = 16
};

/* A corner as one rider needs it. Riders that need the same share it. */
typedef struct stop {
    size_t corner;
    size_t loop; /* 1 + the corner that its route has been made to return to; or 0 */
    vec3 shift;
} stop;

typedef struct router {
    cast *cast;
    table numbers; /* of the stops, from 1 */
    ARRAY(member *) stops;
    struct corner_state {
        size_t visitor;  /* the latest rider that has passed it, from 1 */
        bool is_used;    /* it is some rider's stop */
        bool is_on_loop; /* as far as is known */
    } * corners;         /* one for each member */
    size_t rider;
    size_t steps; /* along routes, in all */
} router;

static size_t index_of(const router *r, const member *m)
{
    return (size_t)(m - r->cast->members);
}

static member *playing_corner_after(const router *r, const member *m)
{
    member *next = corner_after(r->cast, m);
    return next && plays(next) ? next : NULL;
}

/* `stand` is the corner, or its copy. */
static bool move_corner(router *r, member *corner, member *stand, vec3 shift)
{
    vec3 from = corner->role.was.origin;
    bool is_safe;
    if (!stays_indoors(&r->cast->walls, from, vec3_add(from, shift), &is_safe))
        return false;
    fall_short(&corner->role, SHORT_OF_ROOM, !is_safe);
    return entity_set_point(stand->role.map, stand->role.entity, "origin", vec3_add(from, shift));
}

/* The first rider has the corner itself, and any other a copy. Sets `is_new` unless it is shared.
 */
static member *stop_at(router *r, member *corner, stop wanted, bool *is_new)
{
    wanted.corner = index_of(r, corner);
    wanted.shift = vec3_add(wanted.shift, (vec3){0}); /* -0 becomes 0 */
    table_entry *entry = table_add(&r->numbers, BYTES_OF(wanted));
    *is_new = entry && !entry->value;
    if (!*is_new)
        return entry ? r->stops.items[entry->value - 1] : NULL;
    bool is_copy = r->corners[wanted.corner].is_used || vec3_length(wanted.shift) > farthest_move;
    member *m = is_copy ? add_copy(r->cast, corner) : corner;
    entry->value = r->stops.count + 1;
    r->corners[wanted.corner].is_used |= !is_copy;
    return m && array_push(&r->stops, m) &&
                   (!is_copy || give_new_name(r->cast, &m->role, "targetname", "corner").bytes) &&
                   ((!is_copy && vec3_equal(wanted.shift, (vec3){0})) ||
                    move_corner(r, corner, m, wanted.shift))
               ? m
               : NULL;
}

static bool lead_to(member *from, const member *to)
{
    return !plays(from) ||
           role_set(&from->role, "target", mapconv_value(to->role.entity, "targetname"));
}

/* The last corner before the route ends or repeats; NULL if it returns to its first. */
static member *loose_end(router *r, member *first)
{
    member *last = first;
    if (r->corners[index_of(r, first)].is_on_loop)
        return NULL;
    r->rider++;
    for (member *m = first; m && r->corners[index_of(r, m)].visitor != r->rider;
         m = playing_corner_after(r, m)) {
        r->corners[index_of(r, m)].visitor = r->rider;
        r->steps++;
        last = m;
    }
    if (playing_corner_after(r, last) != first)
        return last;
    for (member *m = first; !r->corners[index_of(r, m)].is_on_loop; m = playing_corner_after(r, m))
        r->corners[index_of(r, m)].is_on_loop = true;
    return NULL;
}

/* A route that ended now waits for ever before it goes on to `next`. */
static bool end_route(const router *r, member *last, const member *next)
{
    return lead_to(last, next) && role_set_setting(&last->role, "wait", r->cast->to->for_ever);
}

static bool route(router *r, member *rider, vec3 shift)
{
    const play_rules *game = r->cast->to;
    member *corner = playing_corner_after(r, rider);
    bool is_train = rider->role.now.family == FAMILY_TRAIN;
    const member *end = corner && is_train && game->closes_routes ? loose_end(r, corner) : NULL;
    const stop wanted = {.loop = end ? index_of(r, corner) + 1 : 0, .shift = shift};
    const member *first = NULL;
    fall_short(&rider->role, SHORT_OF_LIKENESS, end && playing_corner_after(r, end));
    for (member *from = rider; corner; r->steps++) {
        bool is_new;
        member *to = stop_at(r, corner, wanted, &is_new);
        member *next = playing_corner_after(r, corner);
        if (!to || !lead_to(from, to))
            return false;
        first = first ? first : to;
        if (is_new && corner == end)
            return next ? lead_to(to, first) : end_route(r, to, first);
        if (is_new && !next && game->needs_names)
            return end_route(r, to, to);
        from = to;
        corner = is_new ? next : NULL;
    }
    return true;
}

/* Where the origin rides, an origin brush at the old anchor lets the corners stay in the level. */
static bool route_train(router *r, member *train)
{
    role *own = &train->role;
    vec3 anchor = train_anchor(&own->was);
    bool is_one_too_many = r->steps > STEPS_FOR_EACH * r->cast->count;
    fall_short(own, SHORT_OF_LIKENESS, is_one_too_many);
    if (is_one_too_many)
        return true;
    bool needs_pivot =
        r->cast->to->train_anchor == TRAIN_ANCHOR_ORIGIN && !own->was.has_origin_brush;
    if (needs_pivot)
        train->fate.added = cube_about(anchor, MEANS_ORIGIN);
    return role_remove(own, "origin") &&
           route(r, train, needs_pivot ? (vec3){0} : vec3_sub(train_anchor(&own->now), anchor));
}

bool route_trains(cast *c)
{
    router r = {c, .corners = calloc(c->count, sizeof *r.corners)};
    bool ok = r.corners != NULL;
    /* Monsters, and whatever else names a corner, need it where it is. */
    EACH_MEMBER(m, c)
    if (m->role.was.family != FAMILY_TRAIN && m->role.was.family != FAMILY_CORNER)
        ok = ok && route(&r, m, (vec3){0});
    EACH_MEMBER(m, c)
    if (plays(m) && m->role.now.family == FAMILY_TRAIN && actor_has_brushes(&m->role.was))
        ok = ok && route_train(&r, m);
    table_free(&r.numbers);
    free(r.stops.items);
    free(r.corners);
    return ok;
}
