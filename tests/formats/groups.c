/* Groups that are nested deeply, or in a circle, on their way through every kind of output. */
#include "model/groups.h"
#include "base/output.h"
#include "support.h"

/* A layer with these keys holds that many groups inside one another. The innermost has a brush with
 * the texture "core", and a light. */
static const char *nested(size_t depth, const char *layer_keys)
{
    output out = {0};
    put(&out, world_with(box_brush("wall 0 0 0 1 1")));
    put(&out, entity_of("func_group",
                        format(KEY("_tb_type", "_tb_layer") KEY("_tb_id", "1") "%s", layer_keys)));
    for (size_t id = 2; id <= depth + 1; id++)
        put(&out,
            entity_of("func_group", format(KEY("_tb_type", "_tb_group") KEY("_tb_name", "g")
                                               KEY("_tb_id", "%zu") KEY("%s", "%zu") "%s",
                                           id, id == 2 ? "_tb_layer" : "_tb_group", id - 1,
                                           id > depth ? cube_at(128, 0, "core 0 0 0 1 1") : "")));
    put(&out,
        entity_of("light", format(KEY("origin", "1 2 3") KEY("_tb_group", "%zu"), depth + 1)));
    const char *text = format("%.*s", (int)out.length, out.bytes);
    assert_true(output_close(&out));
    return text;
}

TEST(deep_groups_come_home_from_every_format)
{
    static const char *const targets[] = {"halflife", "doom3", "vmf", "wed", "wmp", "xml"};
    const mapconv_options sized = {.texture_size = {64, 64}};
    const char *text = nested(200, "");
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const char *back = try_convert(try_convert(text, targets[i], &sized), "quake", &sized);
        mapconv_diff *diff = mapconv_compare(read_map(text), read_map(back), NULL, &report);
        assert_int_equal(diff->change_count, 0);
        mapconv_diff_free(diff);
    }
}

TEST(an_omitted_layer_omits_what_lies_at_any_depth)
{
    assert_contains(convert(nested(200, ""), "obj"), "core");
    assert_lacks(convert(nested(200, KEY("_tb_layer_omit_from_export", "1")), "obj"), "core");
}

TEST(groups_past_a_limit_lie_side_by_side_with_their_own_members)
{
    const mapconv_map *map = read_map(nested(5, ""));
    static const size_t parents[] = {NO_NODE, NO_NODE, 1, 2, 2, 2, 2, 6};
    group_node *tree = group_tree_within(map->entities, map->entity_count, 3);
    for (size_t i = 0; i < COUNT_OF(parents); i++) {
        assert_int_equal(tree[i].parent, parents[i]);
        assert_int_equal(tree[i].outermost, i > 0);
    }
    free(tree);
}

TEST(what_lies_in_a_circle_of_groups_is_in_no_group)
{
    const mapconv_map *map =
        read_map(replaced(nested(3, ""), KEY("_tb_layer", "1"), KEY("_tb_group", "4")));
    group_node *tree = group_tree(map->entities, map->entity_count);
    for (size_t i = 0; i < map->entity_count; i++)
        assert_int_equal(tree[i].parent, NO_NODE);
    free(tree);
}

RUN_TESTS(CASE(deep_groups_come_home_from_every_format),
          CASE(an_omitted_layer_omits_what_lies_at_any_depth),
          CASE(groups_past_a_limit_lie_side_by_side_with_their_own_members),
          CASE(what_lies_in_a_circle_of_groups_is_in_no_group))
