/* Which entity of the one map is which of the other. */
#include "base/hash.h"
#include "match/keys.h"
#include "match/matcher.h"
#include "match/nearest.h"
#include "model/entity.h"
#include "model/places.h"

/* Boyer and Moore's vote, which finds a majority in one pass. */
static void vote(entity_signature *signature, size_t majority)
{
    if (!signature->votes)
        signature->majority = majority;
    signature->votes =
        signature->majority == majority ? signature->votes + 1 : signature->votes - 1;
}

static void find_majorities(matcher *m)
{
    for (size_t i = 0; i < m->levels[FIRST].solids.count; i++) {
        size_t partner = partner_of(&m->solids, FIRST, i);
        if (partner == SINGLE)
            continue;
        size_t first = owner_of(&m->levels[FIRST], solid_at(m, FIRST, i));
        size_t second = owner_of(&m->levels[SECOND], solid_at(m, SECOND, partner));
        vote(&m->signatures[FIRST][first], second);
        vote(&m->signatures[SECOND][second], first);
    }
}

/* Adds one key to the label. False if the entity lacks it. */
static bool add_key(const mapconv_entity *entity, const char *key, label *result)
{
    slice value = mapconv_value(entity, key);
    result->key += hash_value(text_of(key), value);
    return value.length > 0;
}

static bool as_world(void *context, int list, size_t item, label *result)
{
    (void)result;
    return entity_is(entity_at(context, list, item), "worldspawn");
}

/* Only two entities that are each other's heirs get the same key. */
static bool by_brushes(void *context, int list, size_t item, label *result)
{
    const matcher *m = context;
    size_t majority = m->signatures[list][item].majority;
    result->key = list == FIRST ? hash_word(hash_word(0, item), majority)
                                : hash_word(hash_word(0, majority), item);
    if (!m->appearances.same_rules)
        add_key(entity_at(m, list, item), "classname", result);
    return majority != SINGLE;
}

static bool by_keys(void *context, int list, size_t item, label *result)
{
    result->key = ((const matcher *)context)->signatures[list][item].keys;
    return true;
}

static bool by_class_and_origin(void *context, int list, size_t item, label *result)
{
    const mapconv_entity *entity = entity_at(context, list, item);
    return add_key(entity, "classname", result) && add_key(entity, "origin", result);
}

static bool by_class_and_name(void *context, int list, size_t item, label *result)
{
    const mapconv_entity *entity = entity_at(context, list, item);
    return add_key(entity, "classname", result) && add_key(entity, "targetname", result);
}

static bool by_all_but_origin(void *context, int list, size_t item, label *result)
{
    const mapconv_entity *entity = entity_at(context, list, item);
    result->key = hash_keys(entity, (const char *[]){"origin", NULL});
    return !entity->brush_count;
}

static bool by_origin(void *context, int list, size_t item, label *result)
{
    return add_key(entity_at(context, list, item), "origin", result);
}

static bool by_all_but_placing(void *context, int list, size_t item, label *result)
{
    const mapconv_entity *entity = entity_at(context, list, item);
    result->key = hash_keys(entity, (const char *[]){"origin", "angle", "angles", "mangle", NULL});
    return !entity->brush_count;
}

static bool by_class_if_placed(void *context, int list, size_t item, label *result)
{
    const mapconv_entity *entity = entity_at(context, list, item);
    add_key(entity, "classname", result);
    return !entity->brush_count && entity_has(entity, "origin");
}

static bool by_class_if_nowhere(void *context, int list, size_t item, label *result)
{
    const mapconv_entity *entity = entity_at(context, list, item);
    add_key(entity, "classname", result);
    return !entity->brush_count && !entity_has(entity, "origin");
}

static vec3 position_of(void *context, int list, size_t item)
{
    const mapconv_entity *entity = entity_at(context, list, item);
    vec3 origin;
    entity_origin(entity, &origin);
    return entity->brush_count ? brush_position(&entity->brushes[0]) : origin;
}

static bool is_near(void *context, size_t first, size_t second)
{
    const double units = 64; /* about a player's height */
    return vec3_reach(vec3_sub(position_of(context, FIRST, first),
                               position_of(context, SECOND, second))) <= units;
}

static slice name_bytes(const entity_signature *signature)
{
    return (slice){(const char *)&signature->name, sizeof signature->name};
}

/* Gives each named entity its hash, and sets this list's bit in the table's value for that. */
static bool add_names(matcher *m, int list, table *names)
{
    for (size_t i = 0; i < m->levels[list].map->entity_count; i++) {
        label l = {0};
        if (!by_class_and_name(m, list, i, &l))
            continue;
        m->signatures[list][i].name = l.key;
        table_entry *entry = table_add(names, name_bytes(&m->signatures[list][i]));
        if (!entry)
            return false;
        entry->value |= 1U << list;
    }
    return true;
}

bool find_shared_names(matcher *m)
{
    const size_t in_both = 1U << FIRST | 1U << SECOND;
    table names = {0};
    bool ok = add_names(m, FIRST, &names) && add_names(m, SECOND, &names);
    for (int list = FIRST; ok && list <= SECOND; list++)
        for (size_t i = 0; i < m->levels[list].map->entity_count; i++)
            if (table_get(&names, name_bytes(&m->signatures[list][i])) != in_both)
                m->signatures[list][i].name = 0;
    table_free(&names);
    return ok;
}

bool pair_entities(matcher *m)
{
    static const round_rules rounds[] = {
        {as_world},
        {by_brushes},
        {by_keys, NULL, position_of},
        {by_class_and_origin},
        {by_class_and_name, NULL, position_of},
        {by_all_but_origin, NULL, position_of},
        {by_origin},
        {by_all_but_placing, NULL, position_of},
        {by_class_if_placed, is_near, position_of},
        {by_class_if_nowhere},
    };
    find_majorities(m);
    pairing_start(&m->entities, m->levels[FIRST].map->entity_count,
                  m->levels[SECOND].map->entity_count);
    return pair_in_rounds(&m->entities, rounds, COUNT_OF(rounds), m);
}
