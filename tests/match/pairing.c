#include "match/pairing.h"
#include "support.h"

enum {
    ITEMS = 3000
};

typedef struct lists {
    label labels[2][ITEMS];
    vec3 places[2][ITEMS];
    size_t tries;
} lists;

static bool listed_label(void *context, int list, size_t item, label *result)
{
    *result = ((lists *)context)->labels[list][item];
    return true;
}

static bool counts_and_refuses(void *context, size_t first, size_t second)
{
    (void)first;
    (void)second;
    ((lists *)context)->tries++;
    return false;
}

static bool same_item(void *context, size_t first, size_t second)
{
    (void)context;
    return first == second;
}

/* How many items pair with the one of their own number. */
static size_t pairs_in_order(lists *l, bool (*accepts)(void *, size_t, size_t))
{
    pairing p = {0};
    assert_true(pairing_reserve(&p, ITEMS));
    pairing_start(&p, ITEMS, ITEMS);
    pairing_round(&p, (round_rules){listed_label, accepts}, l);
    size_t count = 0;
    for (size_t i = 0; i < ITEMS; i++)
        count += partner_of(&p, FIRST, i) == i && partner_of(&p, SECOND, i) == i;
    pairing_free(&p);
    return count;
}

TEST(a_crowd_pairs_in_order_and_in_linear_work)
{
    static lists alike;
    assert_int_equal(pairs_in_order(&alike, NULL), ITEMS);
    assert_int_equal(pairs_in_order(&alike, counts_and_refuses), 0);
    assert_in_range(alike.tries, ITEMS, 5 * ITEMS);
}

TEST(noise_in_a_rank_loses_no_pair)
{
    static lists noisy;
    seed_random(1);
    for (size_t i = 0; i < ITEMS; i++) {
        label l = {random_below(3), random_between(-10, 10)};
        noisy.labels[FIRST][i] = l;
        l.rank += random_between(-RANK_STEP, RANK_STEP);
        noisy.labels[SECOND][i] = l;
    }
    assert_int_equal(pairs_in_order(&noisy, same_item), ITEMS);
}

static vec3 listed_place(void *context, int list, size_t item)
{
    return ((lists *)context)->places[list][item];
}

TEST(a_shuffled_crowd_pairs_by_nearness)
{
    static lists moved;
    const size_t stride = 7; /* shares no factor with ITEMS */
    seed_random(2);
    for (size_t i = 0; i < ITEMS; i++) {
        vec3 place = {(double)(i % 10), (double)(i % 7), floor((double)i / 70)};
        vec3 nudge = {random_between(-0.3, 0.3), random_between(-0.3, 0.3), 0.1};
        moved.places[FIRST][i] = place;
        moved.places[SECOND][i * stride % ITEMS] = vec3_add(place, nudge);
    }
    pairing p = {0};
    assert_true(pairing_reserve(&p, ITEMS));
    pairing_start(&p, ITEMS, ITEMS);
    assert_true(pair_in_rounds(&p, &(round_rules){listed_label, NULL, listed_place}, 1, &moved));
    for (size_t i = 0; i < ITEMS; i++)
        assert_int_equal(partner_of(&p, FIRST, i), i * stride % ITEMS);

    pairing_start(&p, ITEMS, ITEMS);
    const round_rules refusing = {listed_label, counts_and_refuses, listed_place};
    assert_true(pair_in_rounds(&p, &refusing, 1, &moved));
    assert_in_range(moved.tries, ITEMS, 300 * ITEMS);
    pairing_free(&p);
}

RUN_TESTS(CASE(a_crowd_pairs_in_order_and_in_linear_work), CASE(noise_in_a_rank_loses_no_pair),
          CASE(a_shuffled_crowd_pairs_by_nearness))
