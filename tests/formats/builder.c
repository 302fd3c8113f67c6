/* The builder that readers put their maps together with. A brush is told apart by its line. */
#include "model/builder.h"
#include "support.h"

static mapconv_brush brush_on_line(uint32_t line)
{
    return (mapconv_brush){.open.line = line};
}

static mapconv_map *empty_map(void)
{
    return kept_map(map_create((blob){calloc(1, 1)}));
}

TEST(each_entity_gets_its_brushes_in_the_order_that_they_came)
{
    enum {
        ENTITIES = 7,
        BRUSHES = 500
    };
    size_t owners[BRUSHES];
    map_builder b = {empty_map()};
    seed_random(1);
    for (uint32_t i = 0; i < BRUSHES; i++) {
        mapconv_brush brush = brush_on_line(i);
        owners[i] = 2 * (size_t)random_below(ENTITIES / 2 + 1);
        assert_true(builder_add_brush(&b, owners[i], &brush));
    }
    for (size_t i = 0; i < ENTITIES; i++)
        assert_true(builder_add_entity(&b, (mapconv_entity){0}));
    assert_true(builder_finish(&b, true));
    assert_int_equal(map_brush_count(b.map), BRUSHES);
    size_t seen[ENTITIES] = {0};
    for (uint32_t i = 0; i < BRUSHES; i++)
        assert_int_equal(b.map->entities[owners[i]].brushes[seen[owners[i]]++].open.line, i);
}

TEST(appending_to_an_entity_leaves_the_next_alone)
{
    const mapconv_brush brushes[] = {brush_on_line(0), brush_on_line(1), brush_on_line(2),
                                     brush_on_line(3), brush_on_line(4)};
    map_builder b = {empty_map()};
    for (size_t i = 0; i < 2; i++)
        assert_true(builder_add_entity(&b, (mapconv_entity){0}) &&
                    builder_add_brush(&b, i, &brushes[4 * i]));
    assert_true(builder_finish(&b, true));
    mapconv_entity *first = b.map->entities;
    for (size_t count = 0; count <= 2; count++)
        assert_true(entity_add_brushes(b.map, first, &brushes[first->brush_count], count));
    assert_int_equal(first->brush_count, 4);
    for (size_t i = 0; i < first->brush_count; i++)
        assert_int_equal(first->brushes[i].open.line, i);
    assert_int_equal(first[1].brushes->open.line, 4);
}

RUN_TESTS(CASE(each_entity_gets_its_brushes_in_the_order_that_they_came),
          CASE(appending_to_an_entity_leaves_the_next_alone))
