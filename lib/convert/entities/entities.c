#include "convert/entities/entities.h"

#include "convert/entities/lights.h"
#include "convert/entities/steps.h"
#include "games/game.h"
#include "model/groups.h"

static bool append(const conversion *c, mapconv_map *map, mapconv_entity entity,
                   entity_outcome outcome)
{
    mapconv_entity *entities = map_make_room(map, map->entities, map->entity_count, sizeof entity);
    if (!entities)
        return false;
    map->entities = entities;
    entities[map->entity_count++] = entity;
    return array_push(&c->entities->outcomes, outcome);
}

static bool has_only_hidden_brushes(const mapconv_entity *entity)
{
    for (size_t i = 0; i < entity->brush_count; i++)
        if (!(entity->brushes[i].open.changed & FROM_A_NOTE))
            return false;
    return true;
}

/* The options and the rules that made the port are not known, and the user has been at work since.
 * So each entity becomes just what the input showed. */
static bool show_as_before(const conversion *c, mapconv_map *map)
{
    const entity_plan *p = c->entities;
    for (size_t i = 0; i < p->shown.count; i++) {
        mapconv_entity *entity = &map->entities[i];
        const mapconv_entity *shown = p->shown.items[i].entity;
        bool is_hidden = has_only_hidden_brushes(entity);
        p->outcomes.items[i] = (entity_outcome){
            .is_left_out = is_hidden && !shown,
            .hides_brushes = is_hidden && entity->brush_count && !entity_is(entity, "worldspawn") &&
                             format_holds(c->target, HOLDS_RECORDS),
            .is_settled = shown != NULL,
            .added = p->shown.items[i].added};
        entity->game = shown ? c->target->game : entity->game;
        if (shown && !entity_take_pairs(map, entity, shown->pairs, shown->pair_count))
            return false;
    }
    for (size_t i = 0; !format_holds(c->target, HOLDS_RECORDS) && i < p->made.count; i++) {
        mapconv_entity entity = *p->made.items[i].entity;
        entity.brush_count = 0;
        if (!append(c, map, entity,
                    (entity_outcome){.is_settled = true, .added = p->made.items[i].added}))
            return false;
    }
    return map != c->map || fit_header(c);
}

static bool follow_class_rules(const conversion *c, mapconv_map *map)
{
    for (size_t i = 0; i < map->entity_count; i++) {
        mapconv_entity *entity = &map->entities[i];
        entity_outcome *outcome = &c->entities->outcomes.items[i];
        const user_rule *rule = ruling_for(c->rulings, entity_class(entity));
        outcome->is_left_out = rule && rule->verb == RULE_DROP;
        if (rule && !outcome->is_left_out &&
            !reclass_by_rule(map, entity, rule, format_holds(c->target, HOLDS_RECORDS),
                             &outcome->is_reclassed))
            return false;
        outcome->is_settled = outcome->is_reclassed;
        entity->game = outcome->is_settled || outcome->is_left_out ? c->target->game : entity->game;
    }
    return true;
}

static bool translate_level(level_entities *c)
{
    choose_meanings(c);
    EACH_ENTITY (m, c) {
        if (m->takes_part && !translate_by_tables(&m->edit))
            return false;
        m->outcome.is_left_out |= has_loss(&m->edit, IS_OF_OTHER_SKILL);
        m->outcome.is_settled |= has_loss(&m->edit, IS_UNKNOWN_CLASS);
    }
    return keep_out_of_walls(c) && ensure_start(c) && keep_links(c) && fit_devices(c) &&
           link_doors(c) && route_trains(c) && report_entity_losses(c);
}

static bool run_on_level(const conversion *c, mapconv_map *map, const mapconv_entity *olds,
                         size_t count, bool (*steps)(level_entities *c))
{
    entity_outcome *outcomes = c->entities->outcomes.items;
    level_entities all = {c, rules_of(c->home->game)->play, rules_of(c->target->game)->play};
    bool ok = level_entities_begin(&all, olds, map->entities, outcomes, count) && steps(&all);
    for (size_t i = 0; ok && i < count; i++)
        outcomes[i] = all.entities[i].outcome;
    for (size_t i = 0; ok && i < all.added.count; i++)
        ok = append(c, map, *all.added.items[i]->edit.entity, all.added.items[i]->outcome);
    return level_entities_end(&all) && ok;
}

static bool give_outcomes(entity_plan *p, size_t count)
{
    while (p->outcomes.count < count)
        if (!array_push(&p->outcomes, (entity_outcome){0}))
            return false;
    return true;
}

static bool has_untabled_game(const conversion *c)
{
    return (rules_of(c->home->game)->quirks.entities.translate_without_table ||
            rules_of(c->target->game)->quirks.entities.translate_without_table) &&
           !format_holds(c->target, HOLDS_RECORDS);
}

bool translate_entities(const conversion *c, mapconv_map *map)
{
    const mapconv_entity *olds = map->entities;
    size_t count = map->entity_count;
    mapconv_entity *copy = arena_copy(map_arena(map), olds, count, sizeof *olds);
    if (!copy || !give_outcomes(c->entities, count))
        return false;
    map->entities = copy;
    if (repeats_port(c) && c->entities->shown.count == count)
        return show_as_before(c, map);
    bool keeps_lamps = c->options->keep_entities && has_untabled_game(c);
    if (!follow_class_rules(c, map) || (!keeps_lamps && !translate_lights(map, c->target->game)) ||
        !give_outcomes(c->entities, map->entity_count))
        return false;
    if (format_holds(c->target, HOLDS_RECORDS))
        return !c->options->map_entities || !rules_of(c->home->game)->play ||
               run_on_level(c, map, olds, count, make_map_entities);
    return !translates_entities(c) ||
           (has_untabled_game(c) ? translate_without_tables(c, map, olds, count)
                                 : run_on_level(c, map, olds, count, translate_level));
}

bool translates_entities(const conversion *c)
{
    return !c->options->keep_entities && c->home->game != c->target->game &&
           (has_untabled_game(c) ||
            (rules_of(c->home->game)->play && rules_of(c->target->game)->play));
}

bool leave_out_omitted(losses *l, mapconv_entity *olds, size_t count)
{
    const conversion *c = l->conversion;
    const mapconv_map before = {olds, count};
    const mapconv_entity *world = first_of_class(&before, "worldspawn");
    group_node *tree = group_tree(olds, count);
    for (size_t i = 0; tree && i < count; i++) {
        if (!entity_is_omitted(olds, tree, i, world))
            continue;
        c->entities->outcomes.items[i] =
            (entity_outcome){.is_left_out = &olds[i] != world, .hides_brushes = &olds[i] == world};
        if (olds[i].open.line)
            count_loss(l, LOSS_OMITTED, entity_place(&before, &olds[i]), 0, NULL);
    }
    free(tree);
    return tree != NULL;
}
