#include "convert/entities/level.h"

#include "games/game.h"
#include "model/groups.h"

static slice in_lower_case(level_entities *c, slice name)
{
    c->key.length = 0;
    put_lower_case(&c->key, name);
    return output_text(&c->key);
}

static slice as_matched(level_entities *c, slice name)
{
    bool any_case = rules_of(c->conversion->home->game)->quirks.entities.targets_in_any_case;
    return any_case ? in_lower_case(c, name) : name;
}

level_entity *entity_named(level_entities *c, slice name)
{
    size_t number = name.length ? table_get(&c->names, as_matched(c, name)) : 0;
    return number ? &c->entities[number - 1] : NULL;
}

/* From the last to the first, so that each goes before its namesakes. */
static bool enrol(level_entities *c, level_entity *m)
{
    slice name = facts_value(&m->edit.was, "targetname");
    if (!name.length)
        return true;
    m->namesake = entity_named(c, name);
    m->first_corner = m->edit.was.family == FAMILY_CORNER ? m
                      : m->namesake                       ? m->namesake->first_corner
                                                          : NULL;
    table_entry *entry = table_add(&c->names, as_matched(c, name));
    if (entry)
        entry->value = (size_t)(m - c->entities) + 1;
    return entry != NULL;
}

static bool take_names(level_entities *c, const mapconv_entity *entity)
{
    for (const mapconv_pair *p = entity->pairs; p < END_OF(entity->pairs, entity->pair_count); p++)
        if ((text_contains_like(p->key, "target") || text_is(p->key, "team")) &&
            !table_add(&c->taken, in_lower_case(c, p->value)))
            return false;
    return true;
}

/* One that has been added to a port may be of a class that only the port's game has. */
static const play_rules *game_of(const level_entities *c, const mapconv_entity *entity)
{
    const play_rules *own = play_in(c->conversion, entity->game);
    const play_rules *shown = play_in(c->conversion, c->conversion->source->game);
    return !game_spawns(own, entity) && game_spawns(shown, entity) ? shown : own;
}

static bool level_entities_begin(level_entities *c, const mapconv_entity *olds,
                                 mapconv_entity *entities, const entity_outcome *outcomes,
                                 size_t count)
{
    c->entities = calloc(count, sizeof *c->entities);
    c->count = c->entities ? count : 0;
    c->walls = (walls){olds, count};
    for (size_t i = c->count; i--;) {
        level_entity *m = &c->entities[i];
        entity_facts was;
        const play_rules *game = game_of(c, &olds[i]);
        if (!facts_read(&was, &olds[i], game, &c->walls.mesher))
            return false;
        *m = (level_entity){begin_edit(c->conversion->map, &was, &entities[i], c->to), outcomes[i],
                            game && game != c->to && !outcomes[i].is_settled &&
                                !outcomes[i].is_left_out};
        if (!enrol(c, m) || !take_names(c, &olds[i]))
            return false;
    }
    EACH_ENTITY (m, c)
        if (target_of(c, m))
            target_of(c, m)->callers++;
    return c->entities != NULL;
}

static bool level_entities_end(level_entities *c)
{
    free(c->entities);
    free(c->added.items);
    table_free(&c->names);
    table_free(&c->taken);
    walls_free(&c->walls);
    return output_close(&c->key);
}

bool append_entity(const conversion *c, mapconv_entity entity, entity_outcome outcome)
{
    mapconv_map *map = c->map;
    mapconv_entity *entities = map_make_room(map, map->entities, map->entity_count, sizeof entity);
    if (!entities)
        return false;
    map->entities = entities;
    entities[map->entity_count++] = entity;
    return array_push(&c->entities->outcomes, outcome);
}

bool run_on_level(const conversion *c, bool (*steps)(level_entities *level))
{
    const entity_plan *p = c->entities;
    level_entities level = {c, play_in(c, c->home->game), play_in(c, c->target->game)};
    bool ok =
        level_entities_begin(&level, p->olds, c->map->entities, p->outcomes.items, p->old_count) &&
        steps(&level);
    for (size_t i = 0; ok && i < p->old_count; i++)
        p->outcomes.items[i] = level.entities[i].outcome;
    for (size_t i = 0; ok && i < level.added.count; i++)
        ok = append_entity(c, *level.added.items[i]->edit.entity, level.added.items[i]->outcome);
    return level_entities_end(&level) && ok;
}

slice new_name(level_entities *c, const char *stem)
{
    char name[64];
    for (size_t known = c->taken.count; known == c->taken.count;) {
        table_entry *uses = table_add(&c->taken, text_of(stem));
        if (!uses)
            return (slice){0};
        snprintf(name, sizeof name, "%s%zu", stem, ++uses->value);
        known = c->taken.count;
        if (!table_add(&c->taken, text_of(name)))
            return (slice){0};
    }
    return arena_text(map_arena(c->conversion->map), text_of(name));
}

slice give_new_name(level_entities *c, entity_edit *r, const char *key, const char *stem)
{
    slice name = new_name(c, stem);
    return name.bytes && edit_set(r, key, name) ? name : (slice){0};
}

static level_entity *add_like(level_entities *c, const level_entity *other)
{
    mapconv_map *map = c->conversion->map;
    level_entity *m = mapconv_allocate(map, 1, sizeof *m);
    mapconv_entity *entity = m ? mapconv_allocate(map, 1, sizeof *entity) : NULL;
    if (!entity || !array_push(&c->added, m))
        return NULL;
    entity->game = c->conversion->target->game;
    m->edit = begin_edit(map, &other->edit.was, entity, c->to);
    m->edit.now.bounds = EMPTY_BOX;
    m->takes_part = true;
    return m;
}

level_entity *add_level_entity(level_entities *c, const char *meaning, const level_entity *beside)
{
    const mapconv_entity *other = beside->edit.entity;
    level_entity *m = add_like(c, beside);
    if (!m || !edit_set_class(&m->edit, meaning_named(c->to, meaning)->in[c->to->column].class, 0))
        return NULL;
    return copy_membership(m->edit.map, m->edit.entity, other) &&
                   hide_like(&m->edit, &beside->edit.was)
               ? m
               : NULL;
}

level_entity *add_helper(level_entities *c, const char *meaning, const level_entity *beside,
                         slice name)
{
    vec3 place = facts_centre(&beside->edit.was);
    level_entity *m = name.bytes ? add_level_entity(c, meaning, beside) : NULL;
    return m && (!facts_has_brushes(&beside->edit.was) || keep_indoors(&c->walls, &place)) &&
                   entity_set_point(m->edit.map, m->edit.entity, "origin", place) &&
                   edit_set(&m->edit, "targetname", name)
               ? m
               : NULL;
}

level_entity *add_copy(level_entities *c, const level_entity *of)
{
    const mapconv_entity *other = of->edit.entity;
    level_entity *m = add_like(c, of);
    mapconv_pair *pairs =
        m ? mapconv_allocate(m->edit.map, other->pair_count, sizeof *pairs) : NULL;
    if (!pairs)
        return NULL;
    for (size_t i = 0; i < other->pair_count; i++)
        pairs[i] = (mapconv_pair){other->pairs[i].key, other->pairs[i].value};
    m->outcome.ruled_as = entity_class(of->edit.was.entity);
    m->edit.entity->pairs = pairs;
    m->edit.entity->pair_count = other->pair_count;
    facts_set_class(&m->edit.now, c->to, entity_class(other), of->edit.now.flags);
    return m;
}
