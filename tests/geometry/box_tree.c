#include "geometry/box_tree.h"

#include "support.h"

enum {
    COUNT = 200
};

static box random_box(void)
{
    vec3 low = {random_below(20), random_below(20), random_below(20)};
    return (box){low, vec3_add(low, (vec3){random_below(8), random_below(3), random_below(3)})};
}

static bool count_visit(void *visits, size_t item)
{
    return ++((unsigned *)visits)[item];
}

TEST(a_search_visits_just_those_that_meet_the_box)
{
    box all[COUNT];
    box_node tree[COUNT];
    seed_random(3);
    for (size_t i = 0; i < COUNT; i++)
        tree[i] = (box_node){all[i] = random_box(), i};
    box_tree_build(tree, COUNT);
    for (int round = 0; round < 200; round++) {
        unsigned visits[COUNT] = {0};
        const box_search search = {random_box(), count_visit, visits};
        assert_true(box_tree_search(tree, COUNT, &search));
        for (size_t i = 0; i < COUNT; i++)
            assert_int_equal(visits[i], boxes_meet(all[i], search.within));
    }
}

RUN_TESTS(CASE(a_search_visits_just_those_that_meet_the_box))
