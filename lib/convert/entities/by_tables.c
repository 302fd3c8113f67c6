#include "convert/entities/by_tables.h"

#include "convert/entities/motion.h"
#include "games/hosts.h"
#include "games/lamp.h"

enum {
    OWN_FLAGS = 0xff /* in every game, the bits below those for skill are the class's own */
};

entity_edit begin_edit(mapconv_map *map, const entity_facts *was, mapconv_entity *entity,
                       const play_rules *game)
{
    entity_edit r = {map, entity, *was, *was, was->meaning};
    r.now.entity = entity;
    facts_set_class(&r.now, game, text_of(""), 0);
    return r;
}

static bool set_hiding_keys(entity_edit *r)
{
    slice keys = text_of(r->now.game->hiding_keys);
    for (slice word; (word = text_take_word(&keys)).length;) {
        const char *key = arena_text(map_arena(r->map), word).bytes;
        if (!key || !edit_set(r, key, text_of("1")))
            return false;
    }
    return true;
}

/* The first of a game's hiding keys is the one for plain deathmatch. */
static bool is_out_of_deathmatch(const entity_facts *a)
{
    char key[32] = "";
    if (a->game->hiding_keys)
        snprintf(key, sizeof key, "%.*s", (int)strcspn(a->game->hiding_keys, " "),
                 a->game->hiding_keys);
    return a->flags & a->game->not_deathmatch || (*key && entity_number(a->entity, key, 0) != 0);
}

bool hide_like(entity_edit *r, const entity_facts *other)
{
    const play_rules *from = other->game;
    const play_rules *to = r->now.game;
    bool is_needed = r->now.family == FAMILY_LIGHT || r->now.family == FAMILY_START;
    bool not_normal = other->flags & from->not_normal;
    bool not_deathmatch = is_out_of_deathmatch(other);
    if (to->hiding_keys)
        return is_needed || !not_deathmatch || set_hiding_keys(r);
    note_loss(r, IS_OF_OTHER_SKILL, not_normal && !to->not_normal && !is_needed);
    return edit_add_flags(r, (other->flags & from->not_easy ? to->not_easy : 0) |
                                 (not_normal ? to->not_normal : 0) |
                                 (other->flags & from->not_hard ? to->not_hard : 0) |
                                 (not_deathmatch ? to->not_deathmatch : 0));
}

/* A lamp's are its compiler's, and have been read with its light. */
static bool has_unknown_flag(const entity_facts *a)
{
    const play_rules *game = a->game;
    uint32_t known = a->family == FAMILY_DOOR     ? game->apart_bit | game->reverse_bit
                     : a->family == FAMILY_BUTTON ? game->still_bit
                     : a->family == FAMILY_HURT   ? game->slow_hurt_bit
                                                  : 0;
    for (const struct class_reading *r = a->class->readings; r->meaning; r++)
        known |= r->bit;
    for (const flag_row *row = game->tables->flags; row->name; row++)
        known |= row_is_about(row->of, a) ? row->in[game->column].bit : 0;
    return a->family != FAMILY_LIGHT && a->flags & OWN_FLAGS & ~known;
}

/* Flags meet by name, so that an imitation keeps those that it can. */
static uint32_t translated_flags(entity_edit *r)
{
    uint32_t bits = 0;
    note_loss(r, IS_IMITATED, has_unknown_flag(&r->was));
    for (const flag_row *row = r->now.game->tables->flags; row->name; row++) {
        struct spawnflag own = row->in[r->was.game->column];
        const flag_row *twin =
            row_is_about(row->of, &r->was) ? flag_named(&r->now, row->name) : NULL;
        struct spawnflag flag = twin ? twin->in[r->now.game->column] : (struct spawnflag){0};
        bool holds = facts_has_flag(&r->was, row);
        bits |= holds != flag.is_inverse ? flag.bit : 0;
        note_loss(r,
                  own.bit & r->was.game->lock_bits && r->was.family == FAMILY_DOOR ? LACKS_LOCK
                                                                                   : IS_IMITATED,
                  holds && !own.is_inverse && !flag.bit && !flag.is_inverse);
    }
    return bits;
}

bool set_fixed_keys(entity_edit *r)
{
    for (const key_row *row = r->now.game->tables->keys; row->name; row++) {
        struct key_name to = row->in[r->now.game->column];
        if (to.value && *to.value && row_is_about(row->of, &r->now) &&
            !edit_set(r, to.key, text_of(to.value)))
            return false;
    }
    return true;
}

static bool translate_key(entity_edit *r, const key_row *row)
{
    struct key_name from = row->in[r->was.game->column];
    struct key_name to = row->in[r->now.game->column];
    slice value = row_is_about(row->of, &r->was) ? mapconv_value(r->entity, from.key) : (slice){0};
    if (!value.bytes || from.value)
        return !value.bytes || edit_remove(r, from.key);
    note_loss(r, IS_IMITATED,
              value.length && !text_is(value, "0") && !to.key && r->was.family != FAMILY_WORLD);
    return !to.key || entity_rename(r->map, r->entity, from.key, to.key);
}

/* A line number is no text, and a text is no line number. */
static bool drop_message(entity_edit *r, const play_rules *game)
{
    bool drops = game->numbers_messages && entity_has(r->entity, "message");
    note_loss(r, IS_IMITATED, drops && r->was.family != FAMILY_WORLD);
    return !drops || edit_remove(r, "message");
}

static bool translate_keys(entity_edit *r)
{
    bool ok = drop_message(r, r->was.game);
    for (const key_row *row = r->now.game->tables->keys; ok && row->name; row++)
        ok = translate_key(r, row);
    note_loss(r, LACKS_LOCK, facts_value(&r->was, r->was.game->lock_key).length);
    return ok && drop_message(r, r->now.game) && set_fixed_keys(r);
}

static bool keep_feet(entity_edit *r)
{
    box was = facts_body(&r->was, r->is_exit);
    box now = facts_body(&r->now, r->is_exit);
    if (box_is_empty(was) || box_is_empty(now) || r->entity->brush_count ||
        !entity_has(r->entity, "origin"))
        return true;
    r->now.origin = vec3_add(r->was.origin, vec3_sub(feet_of(was), feet_of(now)));
    return vec3_equal(r->now.origin, r->was.origin) ||
           entity_set_point(r->map, r->entity, "origin", r->now.origin);
}

/* Its lamp may have needed a class of the game's own, or have gone to the world. */
static const char *class_of_light(entity_edit *r, const char *otherwise)
{
    facts_set_class(&r->now, r->now.game, entity_class(r->entity), 0);
    bool is_changed = !text_equal(entity_class(r->entity), entity_class(r->was.entity));
    return r->now.class && (is_changed || r->now.meaning == r->meaning) ? r->now.class->name
                                                                        : otherwise;
}

static bool take_counterpart(entity_edit *r, counterpart to)
{
    const char *class = r->was.family == FAMILY_LIGHT ? class_of_light(r, to.class) : to.class;
    facts_set_class(&r->now, r->now.game, text_of(class), to.bit);
    note_loss(r, IS_IMITATED, to.imitates);
    return edit_set_class(r, class, to.bit | translated_flags(r)) && hide_like(r, &r->was) &&
           translate_motion(r) && translate_keys(r) && keep_feet(r);
}

/* Scenery is for the compilers, and convert/translate/host.c finds its class. A lamp has been given
 * one that the game knows, unless it is also a thing to be seen. */
static void judge_stranger(entity_edit *r)
{
    const mapconv_entity *old = r->was.entity;
    if (entity_is_scenery(old) || entity_stands_still(old) || entity_is(old, "func_water"))
        note_loss(r, IS_IMITATED, r->was.class && entity_meaning(old) & MEANS_MONSTER_CLIP);
    else if (!has_lamp_class(old) || !game_spawns(r->now.game, r->entity))
        note_loss(r, r->was.class ? LACKS_COUNTERPART : IS_UNKNOWN_CLASS, true);
}

bool translate_by_tables(entity_edit *r)
{
    const play_rules *game = r->now.game;
    if (r->was.family == FAMILY_WORLD) {
        facts_set_class(&r->now, game, entity_class(r->entity), 0);
        return translate_keys(r);
    }
    if (r->meaning && r->meaning->in[game->column].class)
        return take_counterpart(r, r->meaning->in[game->column]);
    judge_stranger(r);
    if (r->was.class)
        facts_set_class(&r->now, game, entity_class(r->entity), 0);
    /* A class of the same name is most likely the same thing, handed down. */
    return !r->now.class || (edit_set_class(r, r->now.class->name, r->was.flags & OWN_FLAGS) &&
                             hide_like(r, &r->was));
}
