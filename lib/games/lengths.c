/* Resizes the keys of an entity. Its brushes are resized by convert/fit/resize.c. */
#include "games/lengths.h"

#include "games/game.h"
#include "games/lamp.h"
#include "games/records.h"
#include "games/side_lists.h"

/* Multiplies the value's numbers from number `first` on. */
static bool resize_value(mapconv_map *map, mapconv_entity *entity, const char *key, size_t first,
                         double factor)
{
    double numbers[4];
    size_t count = entity_numbers(entity, key, numbers, COUNT_OF(numbers));
    for (size_t i = first; i < count; i++)
        numbers[i] = resized(numbers[i], factor);
    return first >= count || entity_set_numbers(map, entity, key, numbers, count);
}

/* Resizes the strength of a lamp whose strength is also its reach. In the key, that number stands
 * alone or follows a colour. */
static bool resize_strength(mapconv_map *map, mapconv_entity *entity, const lamp *l, double factor)
{
    static const char *const keys[] = {"light", "_light"};
    bool is_given = false;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        double numbers[4];
        size_t count = entity_numbers(entity, keys[i], numbers, COUNT_OF(numbers));
        size_t last = count < 3 ? 0 : 3;
        numbers[last] =
            resized(last < count && numbers[last] != 0 ? numbers[last] : l->strength, factor);
        is_given |= count > 0;
        if (count && !entity_set_numbers(map, entity, keys[i], numbers, last + 1))
            return false;
    }
    return is_given || entity_set_number(map, entity, keys[0], resized(l->strength, factor));
}

bool resize_keys(mapconv_map *map, mapconv_entity *entity, double factor)
{
    const game_rules *game = rules_of(entity->game);
    lamp l = lamp_of(entity, NULL);
    bool has_reach = l.kind != LAMP_POINT && l.kind != LAMP_SPOT;
    bool ok = resize_value(map, entity, "origin", 0, factor);
    for (const char *const *key = game->lamps->lengths; ok && l.kind != LAMP_NONE && key && *key;
         key++) {
        has_reach |= vec3_max_abs(entity_vector(entity, *key)) > 0;
        ok = resize_value(map, entity, *key, 0, factor);
    }
    for (size_t i = 0; ok && i < entity->pair_count; i++) {
        char key[SHOWN_SIZE];
        slice name = entity->pairs[i].key;
        snprintf(key, sizeof key, "%.*s", (int)text_head(name, sizeof key).length, name.bytes);
        ok = !(is_record_length(entity, name) || is_overlay_length(entity, name)) ||
             resize_value(map, entity, key, 0, factor);
    }
    return ok && (has_reach || (entity_number(entity, "_sun", 0) != 0) ||
                  resize_strength(map, entity, &l, factor));
}
