/* Whatever set another entity off must still do so, and as late. */
#include "convert/entities/steps.h"
#include "games/game.h"
#include "games/lamp.h"
#include "model/groups.h"

/* For a relay. */
static bool set_call(const level_entities *c, entity_edit *r, slice target, double delay)
{
    bool by_class = c->to->delay_class && delay > 0;
    return edit_set(r, "target", target) &&
           (!by_class ||
            (edit_set_class(r, c->to->delay_class, r->now.flags) && edit_remove(r, "delay"))) &&
           (delay <= 0 || entity_set_number(r->map, r->entity, by_class ? "wait" : "delay", delay));
}

bool add_relay(level_entities *c, const level_entity *beside, slice name, slice target,
               double delay)
{
    level_entity *relay = target.bytes ? add_helper(c, "relay", beside, name) : NULL;
    return relay && set_call(c, &relay->edit, target, delay) && set_fixed_keys(&relay->edit);
}

static bool is_call(slice key, const void *unused)
{
    (void)unused;
    return !is_editor_key(key) && !text_starts(key, "zhlt_") &&
           !text_is_among(key, "classname origin targetname spawnflags angle angles wait");
}

/* The first call is its own, and each other a new relay's. A repeat is written "name#1". */
static bool split_calls(level_entities *c, level_entity *m)
{
    entity_edit *r = &m->edit;
    const mapconv_entity *old = r->was.entity;
    slice name = mapconv_value(old, "targetname");
    bool ok = entity_remove_if(r->map, r->entity, is_call, NULL) && hide_like(r, &r->was);
    for (size_t i = 0, calls = 0; ok && i < old->pair_count; i++) {
        slice key = old->pairs[i].key;
        if (!key.length || !is_call(key, NULL))
            continue;
        const char *mark = memchr(key.bytes, '#', key.length);
        slice target = mark ? text_between(key.bytes, mark) : key;
        double delay = 0;
        numbers_parse(old->pairs[i].value, &delay, 1);
        ok = !calls++ ? set_call(c, r, target, delay)
                      : !name.length || add_relay(c, m, name, target, delay);
    }
    return ok;
}

/* The others have a target for another purpose, or fire it at once. */
static bool fires_after_delay(family f)
{
    return f == FAMILY_TRIGGER || f == FAMILY_RELAY || f == FAMILY_BUTTON || f == FAMILY_DOOR ||
           family_is_picked_up(f);
}

static bool keep_delay(level_entities *c, level_entity *m)
{
    entity_edit *r = &m->edit;
    double delay = entity_number(r->was.entity, "delay", 0);
    slice target = mapconv_value(r->entity, "target");
    if (m->edit.was.game->delay_class) {
        const double usual = 1;
        return entity_is(r->was.entity, m->edit.was.game->delay_class)
                   ? edit_remove(r, "wait") &&
                         edit_set_setting(r, "delay",
                                          delay != 0 ? delay
                                                     : number_or(r->was.entity, "wait", usual))
                   : edit_remove(r, "delay");
    }
    if (!c->to->delay_class || delay <= 0 || !target.length || !fires_after_delay(r->now.family))
        return true;
    if (r->now.family == FAMILY_RELAY)
        return set_call(c, r, target, delay);
    return edit_remove(r, "delay") &&
           add_relay(c, m, give_new_name(c, r, "target", "delay"), target, delay);
}

/* A monster's target is its route if that is a corner, and otherwise what its death fires. */
static bool keep_death_call(level_entities *c, level_entity *m)
{
    entity_edit *r = &m->edit;
    slice target = mapconv_value(r->entity, "target");
    slice fired = facts_value(&r->was, m->edit.was.game->death_key);
    if (fired.length) {
        bool can_fire =
            !target.length && entity_number(r->was.entity, m->edit.was.game->condition_key, 0) ==
                                  m->edit.was.game->death_condition;
        note_loss(r, IS_IMITATED, !can_fire);
        return !can_fire || edit_set(r, "target", fired);
    }
    return !c->to->condition_key || !target.length || corner_after(c, m) ||
           (edit_set(r, c->to->death_key, target) &&
            edit_set_setting(r, c->to->condition_key, c->to->death_condition));
}

/* Whether to have a name makes it idle until it is fired. */
static bool waits_if_named(const entity_facts *a)
{
    if (a->family == FAMILY_TRAIN)
        return !facts_is_flagged(a, "start-on");
    return a->family == FAMILY_TELEPORTER
               ? a->game->names_stop_teleporters
               : family_is_picked_up(a->family) && a->game->names_hide_items;
}

/* A name that would now do so goes, unless something fires it. */
static bool fit_name(level_entities *c, level_entity *m)
{
    entity_edit *r = &m->edit;
    const level_entity *first = entity_named(c, facts_value(&r->was, "targetname"));
    if (first && waits_if_named(&r->was) != waits_if_named(&r->now)) {
        bool is_needed = first->callers || waits_if_named(&r->was);
        note_loss(r, IS_IMITATED, is_needed);
        return is_needed || edit_remove(r, "targetname");
    }
    bool needs_one = c->to->needs_names &&
                     (r->now.family == FAMILY_CORNER || facts_means(&r->now, "teleport-exit"));
    return first || !needs_one || give_new_name(c, r, "targetname", "unused").bytes;
}

/* For a game in which letter case counts, each name is written as its first bearer has it. */
static bool match_letter_case(level_entities *c, level_entity *m)
{
    static const char *const keys[] = {"targetname", "target", "killtarget"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const level_entity *first = entity_named(c, mapconv_value(m->edit.entity, keys[i]));
        if (first && !edit_set(&m->edit, keys[i], facts_value(&first->edit.was, "targetname")))
            return false;
    }
    return true;
}

static bool keep_links_of(level_entities *c, level_entity *m)
{
    const char *calling = m->edit.was.game->calling_class;
    if (calling && entity_is(m->edit.was.entity, calling))
        return split_calls(c, m);
    bool case_counts = !rules_of(c->conversion->target->game)->quirks.entities.targets_in_any_case;
    return (!case_counts || match_letter_case(c, m)) && keep_delay(c, m) && fit_name(c, m) &&
           (m->edit.now.family != FAMILY_MONSTER || keep_death_call(c, m));
}

bool keep_links(level_entities *c)
{
    EACH_ENTITY (m, c)
        if (spawns_in_target(m) && !keep_links_of(c, m))
            return false;
    return true;
}
