/* A lamp must give the same light in the other game. */
#include "base/array.h"
#include "support.h"

#define HALFLIFE "halflife-standard"

static char *lamp(const char *class, const char *keys)
{
    return entity_of(class, format(KEY("origin", "0 0 64") "%s", keys));
}

static char *level_with(const char *entities)
{
    return format("%s%s", world_with(""), entities);
}

static char *target(const char *origin)
{
    return entity_of("info_null", format(KEY("origin", "%s") KEY("targetname", "aim1"), origin));
}

#define assert_ports(from, entities, to, expected)                                                 \
    assert_string_equal(ported(level_with(entities), from, to), level_with(expected))

TEST(colour_and_strength)
{
    assert_ports("quake2", lamp("light", KEY("_color", "0.5 0.25 0") KEY("light", "200")), "quake",
                 lamp("light", KEY("light", "200") KEY("_color", "1 0.5 0")));
    assert_ports("quake", lamp("light", KEY("_color", "0.5 0.25 0") KEY("light", "200")), "quake2",
                 lamp("light", KEY("light", "100") KEY("_color", "1 0.5 0")));
    assert_ports("quake2", lamp("light", KEY("light", "0")), "quake",
                 lamp("light", KEY("light", "300")));
    assert_ports("quake", lamp("light", KEY("light", "255 128 0 200")), HALFLIFE,
                 lamp("light", KEY("_light", "255 128 0 200")));
    assert_contains(ported(level_with(lamp("light", KEY("light", "255 51 0 200"))), "quake", "wed"),
                    "\t100 20 0 200 0000\n");
}

TEST(some_classes_are_no_lamps)
{
    const char *const classes[] = {"light_surface", "light_shadow", "light_bounce"};
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        assert_ports(HALFLIFE, lamp(classes[i], ""), "quake2", lamp("info_null", ""));
    assert_ports("quake", lamp("light", KEY("_surface", "t")), "quake2",
                 lamp("info_null", KEY("_surface", "t")));
}

TEST(a_spotlight_keeps_its_aim_and_cone)
{
    const char *quake = lamp("light", KEY("mangle", "90 -30 0") KEY("angle", "50"));
    assert_ports("quake", quake, HALFLIFE,
                 lamp("light_spot", KEY("_light", "255 255 255 300") KEY("angles", "0 90 0") KEY(
                                        "pitch", "-30") KEY("_cone", "25") KEY("_cone2", "25")));
    assert_ports("quake", quake, "quake2",
                 format("%s%s", lamp("light", KEY("target", "aim1") KEY("_cone", "25")),
                        target("0 6.93 60")));
    /* q3map2 adds 16 to the radius at the target, and tan 45 is 1. */
    assert_ports(
        "quake", lamp("light", KEY("mangle", "0 -90 0") KEY("angle", "90")), "quake3",
        format("%s%s", lamp("light", KEY("target", "aim1") KEY("radius", "-8")), target("0 0 56")));
    assert_ports(HALFLIFE,
                 lamp("light_spot", KEY("pitch", "-90") KEY("_cone", "20") KEY("_cone2", "30")
                                        KEY("_light", "100")),
                 "quake",
                 lamp("light", KEY("_light", "100") KEY("mangle", "0 -90 0") KEY("angle", "60")
                                   KEY("_softangle", "40")));
}

TEST(an_added_target_takes_no_name_that_is_in_use)
{
    const char *both = format("%s%s", target("1 2 3"), lamp("light", KEY("mangle", "0 0 0")));
    assert_contains(ported(level_with(both), "quake", "quake2"),
                    KEY("origin", "8 0 64") KEY("targetname", "aim2"));
}

TEST(quake3s_sun_is_a_lamp_with_a_target)
{
    const char *sun =
        lamp("light_environment", KEY("pitch", "-90") KEY("_light", "255 255 255 70"));
    const char *quake3 = ported(level_with(sun), HALFLIFE, "quake3");
    assert_contains(quake3, KEY("_sun", "1"));
    assert_contains(quake3, target("0 0 56"));
    assert_lacks(quake3, "_sunlight");
    const char *halflife = ported(quake3, "quake3", HALFLIFE);
    assert_contains(halflife, "\"light_environment\"");
    assert_contains(halflife, KEY("_light", "255 255 255 70"));
}

RUN_TESTS(CASE(colour_and_strength), CASE(some_classes_are_no_lamps),
          CASE(a_spotlight_keeps_its_aim_and_cone),
          CASE(an_added_target_takes_no_name_that_is_in_use),
          CASE(quake3s_sun_is_a_lamp_with_a_target))
