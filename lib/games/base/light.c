/* The frozen rules for lights. Half-Life's "_light" with a colour comes first, and then Quake's
 * "light", "_color", "wait" and "_falloff". */
#include "games/base/light.h"

const char *const sun_direction_keys[3] = {KEY_SUN_DIRECTION, "_sun_mangle", "_sun_angle"};

bool entity_is_light(const mapconv_entity *entity)
{
    return text_starts_like(entity_class(entity), "light") && !entity_is(entity, SUN_CLASS);
}

void entity_color(const mapconv_entity *entity, const char *key, double color[3])
{
    if (entity_numbers(entity, key, color, 3) < 3)
        color[0] = color[1] = color[2] = 1;
    double full = color[0] > 1 || color[1] > 1 || color[2] > 1 ? 255 : 1;
    for (int i = 0; i < 3; i++)
        color[i] /= full;
}

/* Half-Life's "_light" is red, green, blue and a brightness, which is roughly a reach. */
static bool read_halflife_light(const mapconv_entity *entity, double color[3], double *brightness)
{
    double v[4] = {0, 0, 0, 255};
    if (entity_numbers(entity, "_light", v, 4) < 3)
        return false;
    for (int i = 0; i < 3; i++)
        color[i] = v[i] / 255;
    *brightness = v[3];
    return true;
}

light light_of(const mapconv_entity *entity)
{
    light l;
    if (read_halflife_light(entity, l.color, &l.reach))
        return l;
    entity_color(entity, "_color", l.color);
    l.reach = entity_number(entity, "light", entity_number(entity, "_light", USUAL_REACH));
    double fade = entity_number(entity, "wait", 1);
    double outright = entity_number(entity, "_falloff", 0);
    l.reach = outright > 0 ? outright : number_tidy(fade > 0 ? l.reach / fade : l.reach, 0);
    return l;
}

static void read_halflife_sun(const mapconv_entity *entity, sun *s)
{
    double v[3] = {0};
    entity_numbers(entity, "angles", v, 3);
    double yaw = entity_number(entity, "angle", 0);
    double pitch = entity_number(entity, "pitch", 0);
    *s = (sun){yaw != 0 ? yaw : v[1], pitch != 0 ? pitch : v[0], {1, 1, 1}, 0};
    if (!read_halflife_light(entity, s->color, &s->brightness))
        s->brightness = entity_number(entity, "_light", USUAL_REACH);
}

bool sun_of(const mapconv_entity *entity, sun *result)
{
    if (entity_is(entity, SUN_CLASS)) {
        read_halflife_sun(entity, result);
        return true;
    }
    double v[2] = {0, -90}; /* a sun with no direction shines straight down */
    bool aimed = false;
    for (size_t i = 0; i < COUNT_OF(sun_direction_keys) && !aimed; i++)
        aimed = entity_numbers(entity, sun_direction_keys[i], v, 2) > 0;
    *result = (sun){v[0], v[1], {0}, entity_number(entity, "_sunlight", 0)};
    entity_color(entity, "_sunlight_color", result->color);
    return aimed || result->brightness > 0;
}

bool entity_set_color(mapconv_map *map, mapconv_entity *entity, const char *key,
                      const double color[3])
{
    const double step = 0.5 / 255 / 10;
    double plain[3];
    for (int i = 0; i < 3; i++)
        plain[i] = number_tidy(lesser(color[i], 1), step);
    return (plain[0] == 1 && plain[1] == 1 && plain[2] == 1) ||
           entity_set_numbers(map, entity, key, plain, 3);
}
