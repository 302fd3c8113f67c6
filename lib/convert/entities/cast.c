#include "convert/entities/cast.h"

#include "games/game.h"
#include "model/groups.h"

static slice in_lower_case(cast *c, slice name)
{
    c->key.length = 0;
    put_lower_case(&c->key, name);
    return output_text(&c->key);
}

static slice as_matched(cast *c, slice name)
{
    bool any_case = rules_of(c->conversion->home->game)->habits & TARGETS_IN_ANY_CASE;
    return any_case ? in_lower_case(c, name) : name;
}

member *member_named(cast *c, slice name)
{
    size_t number = name.length ? table_get(&c->names, as_matched(c, name)) : 0;
    return number ? &c->members[number - 1] : NULL;
}

/* From the last to the first, so that each goes before its namesakes. */
static bool enrol(cast *c, member *m)
{
    slice name = actor_value(&m->role.was, "targetname");
    if (!name.length)
        return true;
    m->namesake = member_named(c, name);
    m->first_corner = m->role.was.family == FAMILY_CORNER ? m
                      : m->namesake                       ? m->namesake->first_corner
                                                          : NULL;
    table_entry *entry = table_add(&c->names, as_matched(c, name));
    if (entry)
        entry->value = (size_t)(m - c->members) + 1;
    return entry != NULL;
}

static bool take_names(cast *c, const mapconv_entity *entity)
{
    for (const mapconv_pair *p = entity->pairs; p < END_OF(entity->pairs, entity->pair_count); p++)
        if ((text_contains_like(p->key, "target") || text_is(p->key, "team")) &&
            !table_add(&c->taken, in_lower_case(c, p->value)))
            return false;
    return true;
}

/* One that has been added to a port may be of a class that only the port's game has. */
static const play_rules *game_of(const cast *c, const mapconv_entity *entity)
{
    const play_rules *own = rules_of(entity->game)->play;
    const play_rules *shown = rules_of(c->conversion->source->game)->play;
    return !game_spawns(own, entity) && game_spawns(shown, entity) ? shown : own;
}

bool cast_begin(cast *c, const mapconv_entity *olds, mapconv_entity *entities,
                const entity_fate *fates, size_t count)
{
    c->members = calloc(count, sizeof *c->members);
    c->count = c->members ? count : 0;
    c->walls = (walls){olds, count};
    for (size_t i = c->count; i--;) {
        member *m = &c->members[i];
        actor was;
        const play_rules *game = game_of(c, &olds[i]);
        if (!actor_read(&was, &olds[i], game, &c->walls.mesher))
            return false;
        *m = (member){role_of(c->conversion->map, &was, &entities[i], c->to), fates[i],
                      game && game != c->to && !fates[i].is_settled && !fates[i].is_left_out};
        if (!enrol(c, m) || !take_names(c, &olds[i]))
            return false;
    }
    EACH_MEMBER(m, c)
    if (target_of(c, m))
        target_of(c, m)->callers++;
    return c->members != NULL;
}

bool cast_end(cast *c)
{
    free(c->members);
    free(c->added.items);
    table_free(&c->names);
    table_free(&c->taken);
    walls_free(&c->walls);
    return output_close(&c->key);
}

slice new_name(cast *c, const char *stem)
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

slice give_new_name(cast *c, role *r, const char *key, const char *stem)
{
    slice name = new_name(c, stem);
    return name.bytes && role_set(r, key, name) ? name : (slice){0};
}

static member *add_like(cast *c, const member *other)
{
    mapconv_map *map = c->conversion->map;
    member *m = mapconv_allocate(map, 1, sizeof *m);
    mapconv_entity *entity = m ? mapconv_allocate(map, 1, sizeof *entity) : NULL;
    if (!entity || !array_push(&c->added, m))
        return NULL;
    entity->game = c->conversion->target->game;
    m->role = role_of(map, &other->role.was, entity, c->to);
    m->role.now.bounds = EMPTY_BOX;
    m->takes_part = true;
    return m;
}

member *add_member(cast *c, const char *meaning, const member *beside)
{
    const mapconv_entity *other = beside->role.entity;
    member *m = add_like(c, beside);
    if (!m || !role_set_class(&m->role, meaning_named(meaning)->in[c->to->column].class, 0))
        return NULL;
    return copy_membership(m->role.map, m->role.entity, other) &&
                   hide_like(&m->role, &beside->role.was)
               ? m
               : NULL;
}

member *add_helper(cast *c, const char *meaning, const member *beside, slice name)
{
    vec3 place = actor_centre(&beside->role.was);
    member *m = name.bytes ? add_member(c, meaning, beside) : NULL;
    return m && (!actor_has_brushes(&beside->role.was) || keep_indoors(&c->walls, &place)) &&
                   entity_set_point(m->role.map, m->role.entity, "origin", place) &&
                   role_set(&m->role, "targetname", name)
               ? m
               : NULL;
}

member *add_copy(cast *c, const member *of)
{
    const mapconv_entity *other = of->role.entity;
    member *m = add_like(c, of);
    mapconv_pair *pairs =
        m ? mapconv_allocate(m->role.map, other->pair_count, sizeof *pairs) : NULL;
    if (!pairs)
        return NULL;
    for (size_t i = 0; i < other->pair_count; i++)
        pairs[i] = (mapconv_pair){other->pairs[i].key, other->pairs[i].value};
    m->fate.ruled_as = entity_class(of->role.was.entity);
    m->role.entity->pairs = pairs;
    m->role.entity->pair_count = other->pair_count;
    actor_set_class(&m->role.now, c->to, entity_class(other), of->role.now.flags);
    return m;
}
