#include "convert/entities/entities.h"

#include "convert/entities/steps.h"
#include "convert/translate/lights.h"
#include "games/game.h"
#include "model/groups.h"

static bool append(const conversion *c, mapconv_map *map, mapconv_entity entity, entity_fate fate)
{
    mapconv_entity *entities = map_make_room(map, map->entities, map->entity_count, sizeof entity);
    if (!entities)
        return false;
    map->entities = entities;
    entities[map->entity_count++] = entity;
    return array_push(&c->entities->fates, fate);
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
        p->fates.items[i] = (entity_fate){.is_left_out = is_hidden && !shown,
                                          .hides_brushes = is_hidden && entity->brush_count &&
                                                           !entity_is(entity, "worldspawn") &&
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
                    (entity_fate){.is_settled = true, .added = p->made.items[i].added}))
            return false;
    }
    return map != c->map || fit_header(c);
}

static bool follow_class_rules(const conversion *c, mapconv_map *map)
{
    for (size_t i = 0; i < map->entity_count; i++) {
        mapconv_entity *entity = &map->entities[i];
        entity_fate *fate = &c->entities->fates.items[i];
        const user_rule *rule = ruling_for(c->rulings, entity_class(entity));
        fate->is_left_out = rule && rule->verb == RULE_DROP;
        if (rule && !fate->is_left_out &&
            !reclass_by_rule(map, entity, rule, format_holds(c->target, HOLDS_RECORDS),
                             &fate->is_reclassed))
            return false;
        fate->is_settled = fate->is_reclassed;
        entity->game = fate->is_settled || fate->is_left_out ? c->target->game : entity->game;
    }
    return true;
}

static bool recast_all(cast *c)
{
    choose_meanings(c);
    EACH_MEMBER(m, c)
    {
        if (m->takes_part && !recast(&m->role))
            return false;
        m->fate.is_left_out |= falls_short(&m->role, SHORT_OF_SKILL);
        m->fate.is_settled |= falls_short(&m->role, SHORT_OF_TABLE);
    }
    return keep_out_of_walls(c) && ensure_start(c) && keep_links(c) && fit_devices(c) &&
           link_doors(c) && route_trains(c) && report_shortfalls(c);
}

static bool run_cast(const conversion *c, mapconv_map *map, const mapconv_entity *olds,
                     size_t count, bool (*steps)(cast *c))
{
    entity_fate *fates = c->entities->fates.items;
    cast all = {c, rules_of(c->home->game)->play, rules_of(c->target->game)->play};
    bool ok = cast_begin(&all, olds, map->entities, fates, count) && steps(&all);
    for (size_t i = 0; ok && i < count; i++)
        fates[i] = all.members[i].fate;
    for (size_t i = 0; ok && i < all.added.count; i++)
        ok = append(c, map, *all.added.items[i]->role.entity, all.added.items[i]->fate);
    return cast_end(&all) && ok;
}

static bool give_fates(entity_plan *p, size_t count)
{
    while (p->fates.count < count)
        if (!array_push(&p->fates, (entity_fate){0}))
            return false;
    return true;
}

static bool has_untabled_game(const conversion *c)
{
    return (rules_of(c->home->game)->habits | rules_of(c->target->game)->habits) &
               HAS_NO_BASE_LIGHTS &&
           !format_holds(c->target, HOLDS_RECORDS);
}

bool translate_entities(const conversion *c, mapconv_map *map)
{
    const mapconv_entity *olds = map->entities;
    size_t count = map->entity_count;
    mapconv_entity *copy = arena_copy(map_arena(map), olds, count, sizeof *olds);
    if (!copy || !give_fates(c->entities, count))
        return false;
    map->entities = copy;
    if (repeats_port(c) && c->entities->shown.count == count)
        return show_as_before(c, map);
    bool keeps_lamps = c->options->keep_entities && has_untabled_game(c);
    if (!follow_class_rules(c, map) || (!keeps_lamps && !translate_lights(map, c->target->game)) ||
        !give_fates(c->entities, map->entity_count))
        return false;
    if (format_holds(c->target, HOLDS_RECORDS))
        return !c->options->map_entities || !rules_of(c->home->game)->play ||
               run_cast(c, map, olds, count, stage_movers);
    return !recasts_entities(c) ||
           (has_untabled_game(c) ? recast_untabled(c, map, olds, count)
                                 : run_cast(c, map, olds, count, recast_all));
}

bool recasts_entities(const conversion *c)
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
        c->entities->fates.items[i] =
            (entity_fate){.is_left_out = &olds[i] != world, .hides_brushes = &olds[i] == world};
        if (olds[i].open.line)
            count_loss(l, LOSS_OMITTED, entity_place(&before, &olds[i]), 0, NULL);
    }
    free(tree);
    return tree != NULL;
}
