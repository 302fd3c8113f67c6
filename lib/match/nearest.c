#include "match/nearest.h"

#include "match/shapes.h"
#include "match/spots.h"

/* The nearest to the link before it, which is of the other list. */
typedef struct chain_link {
    const spot *spot;
    double distance;
} chain_link;

/* The items of both lists whose labels are within reach of each other. */
typedef struct cluster {
    pairing *pairing;
    round_rules rules;
    void *context;
    ARRAY(spot) spots[2];
    ARRAY(chain_link) chain; /* starts in the first list */
} cluster;

static bool is_accepted(const cluster *c, size_t first, size_t second)
{
    return !c->rules.accepts || c->rules.accepts(c->context, first, second);
}

/* A row of pillars that has moved as one is that, even if each is now nearer its neighbour's place.
 */
static bool pair_as_one_move(cluster *c)
{
    size_t count = c->spots[FIRST].count;
    spot *a = c->spots[FIRST].items;
    spot *b = c->spots[SECOND].items;
    if (count != c->spots[SECOND].count)
        return false;
    spots_sort(a, count);
    spots_sort(b, count);
    vec3 shift = vec3_sub(b->place, a->place);
    for (size_t i = 0; i < count; i++)
        if (!points_meet(vec3_add(a[i].place, shift), b[i].place) ||
            !is_accepted(c, a[i].item, b[i].item))
            return false;
    for (size_t i = 0; i < count; i++)
        pairing_join(c->pairing, a[i].item, b[i].item);
    return true;
}

/* The list that the chain's next link must be of. */
static int next_list(const cluster *c)
{
    return c->chain.count % 2 ? SECOND : FIRST;
}

static bool suits_last_link(void *context, size_t item)
{
    const cluster *c = context;
    size_t last = c->chain.items[c->chain.count - 1].spot->item;
    return next_list(c) == SECOND ? is_accepted(c, last, item) : is_accepted(c, item, last);
}

static bool add_link(cluster *c, const spot *s, double distance)
{
    int list = next_list(c);
    spots_take(c->spots[list].items, c->spots[list].count, s);
    return array_push(&c->chain, (chain_link){s, distance});
}

/* Goes on to what is nearer the last link than the link before it is. If nothing is, those two are
 * each other's nearest. Every item joins the chain once, so the searches are linear in number. */
static bool follow_chain(cluster *c)
{
    int list = next_list(c);
    const chain_link *last = &c->chain.items[c->chain.count - 1];
    spot_search search = {last->spot->place, last->distance, suits_last_link, c};
    spots_search(c->spots[list].items, c->spots[list].count, &search);
    if (search.found)
        return add_link(c, search.found, search.distance);
    if (--c->chain.count == 0)
        return true;
    size_t items[2];
    items[!list] = last->spot->item;
    items[list] = c->chain.items[--c->chain.count].spot->item;
    pairing_join(c->pairing, items[FIRST], items[SECOND]);
    return true;
}

static bool pair_cluster(cluster *c)
{
    if (!c->spots[FIRST].count || !c->spots[SECOND].count || pair_as_one_move(c))
        return true;
    for (int list = FIRST; list <= SECOND; list++)
        spots_plant(c->spots[list].items, c->spots[list].count);
    bool ok = true;
    for (size_t i = 0; ok && i < c->spots[FIRST].count; i++) {
        const spot *start = &c->spots[FIRST].items[i];
        ok = start->taken || add_link(c, start, HUGE_VAL);
        while (ok && c->chain.count)
            ok = follow_chain(c);
    }
    return ok;
}

typedef struct queue {
    const candidate *head, *end;
} queue;

/* Of two queues that are not both empty, the one whose head is sorted first. */
static int leading_list(const queue queues[2])
{
    const candidate *a = queues[FIRST].head;
    const candidate *b = queues[SECOND].head;
    if (a == queues[FIRST].end || b == queues[SECOND].end)
        return a == queues[FIRST].end ? SECOND : FIRST;
    return a->key < b->key || (a->key == b->key && a->step <= b->step) ? FIRST : SECOND;
}

static bool pair_clusters(cluster *c, queue queues[2])
{
    const candidate *previous = NULL;
    while (queues[FIRST].head < queues[FIRST].end || queues[SECOND].head < queues[SECOND].end) {
        int list = leading_list(queues);
        const candidate *next = queues[list].head++;
        if (previous && is_out_of_reach_before(previous, next)) {
            if (!pair_cluster(c))
                return false;
            c->spots[FIRST].count = c->spots[SECOND].count = 0;
        }
        spot s = {c->rules.locate(c->context, list, next->item), next->item};
        if (!array_push(&c->spots[list], s))
            return false;
        previous = next;
    }
    return pair_cluster(c);
}

static bool pair_by_nearness(pairing *p, round_rules rules, void *context)
{
    cluster c = {p, rules, context};
    queue queues[2];
    for (int list = FIRST; list <= SECOND; list++) {
        const candidate *head = p->queues[list].items;
        queues[list] = (queue){head, head + fill_queue(p, list, rules, context)};
    }
    bool ok = pair_clusters(&c, queues);
    free(c.spots[FIRST].items);
    free(c.spots[SECOND].items);
    free(c.chain.items);
    return ok;
}

/* What a bounded search has left single still pairs in the order of the lists. */
bool pair_in_rounds(pairing *p, const round_rules *rounds, size_t count, void *context)
{
    for (size_t i = 0; i < count; i++) {
        if (rounds[i].locate && !pair_by_nearness(p, rounds[i], context))
            return false;
        pairing_round(p, rounds[i], context);
    }
    return true;
}
