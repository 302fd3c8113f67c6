#include "match/pairing.h"

#include <math.h>
#include <string.h>

/* A crowd with one label in which nothing pairs would take quadratic time. So each item brings a
 * few tries, and may also use those that the items before it have saved. */
enum {
    TRIES_EACH = 4,
    MOST_SAVED = 256,
};

bool pairing_reserve(pairing *p, size_t most)
{
    for (int list = FIRST; list <= SECOND; list++)
        if (!array_reserve(&p->partners[list], most) || !array_reserve(&p->queues[list], most))
            return false;
    return true;
}

void pairing_start(pairing *p, size_t first_count, size_t second_count)
{
    p->partners[FIRST].count = first_count;
    p->partners[SECOND].count = second_count;
    for (int list = FIRST; list <= SECOND; list++)
        for (size_t i = 0; i < p->partners[list].count; i++)
            p->partners[list].items[i] = SINGLE;
}

static int compare_candidates(const void *left, const void *right)
{
    const candidate *a = left;
    const candidate *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    if (a->step != b->step)
        return a->step < b->step ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

size_t fill_queue(pairing *p, int list, round_rules rules, void *context)
{
    candidate *queue = p->queues[list].items;
    size_t count = 0;
    for (size_t i = 0; i < p->partners[list].count; i++) {
        label l = {0};
        if (partner_of(p, list, i) == SINGLE && rules.label(context, list, i, &l))
            queue[count++] = (candidate){l.key, round(l.rank / RANK_STEP), i};
    }
    qsort(queue, count, sizeof *queue, compare_candidates);
    return count;
}

void pairing_round(pairing *p, round_rules rules, void *context)
{
    const candidate *current = p->queues[FIRST].items;
    const candidate *last = current + fill_queue(p, FIRST, rules, context);
    candidate *head = p->queues[SECOND].items;
    const candidate *end = head + fill_queue(p, SECOND, rules, context);
    for (size_t tries = MOST_SAVED; current < last; current++) {
        tries += tries < MOST_SAVED ? TRIES_EACH : 0;
        while (head < end && is_out_of_reach_before(head, current))
            head++;
        for (candidate *c = head; tries && c < end && !is_out_of_reach_before(current, c); c++) {
            if (rules.accepts && !rules.accepts(context, current->item, c->item)) {
                tries--;
                continue;
            }
            pairing_join(p, current->item, c->item);
            memmove(head + 1, head, (size_t)(c - head) * sizeof *c); /* closes the gap */
            head++;
            break;
        }
    }
}

void pairing_free(pairing *p)
{
    for (int list = FIRST; list <= SECOND; list++) {
        free(p->partners[list].items);
        free(p->queues[list].items);
    }
}
