/* Listing the entities and keys that differ. */
#include "base/hash.h"
#include "games/meaning.h"
#include "games/records.h"
#include "inspect/differ.h"
#include "match/keys.h"
#include "model/places.h"

typedef struct entity_pair {
    const mapconv_entity *entities[2];
    mapconv_place places[2];
    bool only_class;
} entity_pair;

/* Between games, groups and func_detail come and go as ways to give a brush's flags. */
bool entity_is_listed(const matcher *m, int list, size_t item)
{
    return partner_of(&m->entities, list, item) == SINGLE &&
           (m->appearances.same_rules || !entity_is_scenery(entity_at(m, list, item)));
}

static bool is_compared(const entity_pair *p, const mapconv_pair *pair)
{
    return p->only_class ? text_is(pair->key, "classname") : key_counts(pair);
}

static bool by_key(void *context, int list, size_t item, label *result)
{
    const entity_pair *p = context;
    result->key = hash_text(0, p->entities[list]->pairs[item].key);
    return true;
}

static bool same_key(void *context, size_t first, size_t second)
{
    const entity_pair *p = context;
    return text_equal(p->entities[FIRST]->pairs[first].key, p->entities[SECOND]->pairs[second].key);
}

/* One of the two may be SINGLE. */
static void list_key(diff_builder *d, const entity_pair *p, size_t first, size_t second)
{
    const size_t items[] = {first, second};
    mapconv_change change = {.kind = first == SINGLE    ? MAPCONV_KEY_ADDED
                                     : second == SINGLE ? MAPCONV_KEY_REMOVED
                                                        : MAPCONV_KEY_CHANGED};
    for (int list = FIRST; list <= SECOND; list++) {
        change.places[list] = p->places[list];
        if (items[list] == SINGLE)
            continue;
        const mapconv_pair *pair = &p->entities[list]->pairs[items[list]];
        if (!is_compared(p, pair))
            return;
        change.places[list] = pair_place(p->places[list], pair);
        change.subject = pair->key;
        change.values[list] = pair->value;
    }
    if (change.kind != MAPCONV_KEY_CHANGED ||
        !same_value(change.subject, change.values[FIRST], change.values[SECOND]))
        change_add(&d->list, change);
}

static void list_keys(diff_builder *d, size_t first, size_t second)
{
    entity_pair p = {
        .entities = {entity_at(d->matcher, FIRST, first), entity_at(d->matcher, SECOND, second)}};
    for (int list = FIRST; list <= SECOND; list++)
        p.places[list] = entity_place_at(d->matcher->levels[list].map, p.entities[list]);
    /* Where a $$M has a mere position for a monster, all else that differs follows from that. */
    p.only_class = !d->matcher->appearances.same_rules &&
                   entity_is_position(p.entities[FIRST]) != entity_is_position(p.entities[SECOND]);
    pairing_start(&d->matcher->parts, p.entities[FIRST]->pair_count,
                  p.entities[SECOND]->pair_count);
    pairing_round(&d->matcher->parts, (round_rules){by_key, same_key}, &p);
    for (size_t i = 0; i < p.entities[FIRST]->pair_count; i++)
        list_key(d, &p, i, partner_of(&d->matcher->parts, FIRST, i));
    for (size_t i = 0; i < p.entities[SECOND]->pair_count; i++)
        if (partner_of(&d->matcher->parts, SECOND, i) == SINGLE)
            list_key(d, &p, SINGLE, i);
}

void list_entity_changes(diff_builder *d)
{
    for (int list = FIRST; list <= SECOND; list++) {
        const mapconv_map *map = d->matcher->levels[list].map;
        for (size_t i = 0; i < map->entity_count; i++) {
            size_t partner = partner_of(&d->matcher->entities, list, i);
            if (list == FIRST && partner != SINGLE)
                list_keys(d, i, partner);
            if (!entity_is_listed(d->matcher, list, i))
                continue;
            mapconv_change change = {.kind = list == FIRST ? MAPCONV_ENTITY_REMOVED
                                                           : MAPCONV_ENTITY_ADDED,
                                     .subject = entity_class(&map->entities[i])};
            change.places[list] = entity_place_at(map, &map->entities[i]);
            change_add(&d->list, change);
        }
    }
}
