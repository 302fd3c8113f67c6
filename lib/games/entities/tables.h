/* What entities mean in the games that can be played. The build makes the rows from the .tsv files
 * of this folder, which explain their columns. A port that an editor has saved depends on the
 * tables that made it, so those of 0.2.0 are kept in convert/revision_1/. A change here takes
 * effect only in a later revision. */
#ifndef GAMES_ENTITIES_TABLES_H
#define GAMES_ENTITIES_TABLES_H

#include "games/game.h"

enum {
    TABLE_GAMES = 5,
    MOST_CLASS_MEANINGS = 4, /* of one class, with the empty one that ends them */
};

/* Meanings of one family act alike, and have the same keys. */
typedef enum family {
    FAMILY_NONE,
    FAMILY_ANY, /* only as a subject */
    FAMILY_WORLD,
    FAMILY_MARKER,
    FAMILY_CORNER,
    FAMILY_LIGHT,
    FAMILY_SOUND,
    FAMILY_BARREL,
    FAMILY_START,
    FAMILY_MONSTER,

    FAMILY_DOOR, /* the first of those that move */
    FAMILY_DOOR_ROTATING,
    FAMILY_DOOR_SECRET,
    FAMILY_LIFT,
    FAMILY_BUTTON,
    FAMILY_TRAIN,
    FAMILY_ROTATING, /* the last */

    FAMILY_WALL,
    FAMILY_FIXTURE,
    FAMILY_BREAKABLE,
    FAMILY_TELEPORTER,
    FAMILY_PUSH,
    FAMILY_HURT,
    FAMILY_TRIGGER,
    FAMILY_HELPER,
    FAMILY_RELAY,
    FAMILY_COUNTER,
    FAMILY_MONSTER_JUMP,

    FAMILY_HEALTH, /* from here on, pick-ups */
    FAMILY_ARMOUR,
    FAMILY_SHARD,
    FAMILY_AMMO,
    FAMILY_WEAPON,
    FAMILY_KEY,
    FAMILY_POWER,
} family;

static inline bool family_moves(family f)
{
    return f >= FAMILY_DOOR && f <= FAMILY_ROTATING;
}

static inline bool family_is_picked_up(family f)
{
    return f >= FAMILY_HEALTH;
}

/* How a game writes a meaning. */
typedef struct counterpart {
    const char *class; /* NULL if it has none */
    uint32_t bit;
    bool imitates;
} counterpart;

typedef struct meaning_row {
    const char *name, *family_name;
    family family;
    counterpart in[TABLE_GAMES];
} meaning_row;

typedef struct class_row {
    const char *name;
    struct meaning_choice {
        const meaning_row *meaning;
        uint32_t bit; /* that it needs, or 0 */
    } meanings[MOST_CLASS_MEANINGS];
    bool has_brushes, has_spawn_box;
    box spawn_box;
    double lift;
} class_row;

/* Whom a row is about: a family, or else one meaning. */
typedef struct subject {
    family family;
    const meaning_row *meaning;
} subject;

typedef struct flag_row {
    subject of;
    const char *name;
    struct spawnflag {
        uint32_t bit;
        bool is_inverse; /* it holds unless the bit is set; so with no bit, always */
    } in[TABLE_GAMES];
} flag_row;

typedef struct default_row {
    subject of;
    const char *name;
    double in[TABLE_GAMES];
} default_row;

typedef struct key_row {
    subject of;
    const char *name;
    struct key_name {
        const char *key;
        const char *value; /* NULL if the entity's own travels */
    } in[TABLE_GAMES];
} key_row;

/* games.tsv says what each fact is. */
typedef struct play_rules {
    const struct entity_tables *tables;
    size_t column;
    const class_row *classes; /* sorted by name */
    size_t class_count;

    box hull;
    double exit_lift, size_padding, push_factor, push_limit, for_ever, lift_margin, death_condition;
    const char *hiding_keys, *heading_key, *view_key, *span_key, *lock_key, *death_key,
        *condition_key, *delay_class, *calling_class;
    uint32_t not_easy, not_normal, not_hard, not_deathmatch;
    uint32_t reverse_bit, still_bit, apart_bit, lock_bits, slow_hurt_bit;
    enum {
        TRAIN_ANCHOR_MINS,
        TRAIN_ANCHOR_CENTRE,
        TRAIN_ANCHOR_ORIGIN,
    } train_anchor;
    enum {
        DOOR_LINKS_TOUCH,
        DOOR_LINKS_TEAM,
        DOOR_LINKS_NAME,
    } door_links;
    bool push_needs_angle, push_is_near, needs_start, needs_names, lifts_by_exit_only,
        touch_is_solid, span_is_signed, has_zero_lip, lift_takes_lip, closes_routes, triggers_face,
        triggers_need_brushes, names_stop_teleporters, names_hide_items, numbers_messages;
} play_rules;

typedef struct entity_tables {
    /* Each of the four lists ends in a row with no name. */
    const meaning_row *meanings;
    const flag_row *flags;
    const default_row *defaults;
    const key_row *keys;
    const play_rules *play[GAME_COUNT];
} entity_tables;

extern const entity_tables current_tables;

/* NULL if the tables do not know the game's entities. */
static inline const play_rules *play_of(const entity_tables *tables, mapconv_game game)
{
    return tables->play[game_exists(game) ? game : 0];
}

#endif
