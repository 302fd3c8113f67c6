/* Listing the entities and keys that differ. */
#include "base/hash.h"
#include "games/meaning.h"
#include "games/records.h"
#include "inspect/differ.h"
#include "match/keys.h"
#include "model/places.h"

typedef struct couple {
    const mapconv_entity *entities[2];
    mapconv_place places[2];
    bool only_class;
} couple;

/* Between games, groups and func_detail come and go as ways to give a brush's flags. */
bool entity_is_listed(const matcher *m, int list, size_t item)
{
    return partner_of(&m->entities, list, item) == SINGLE &&
           (m->viewer.same_rules || !entity_is_scenery(entity_at(m, list, item)));
}

static bool is_compared(const couple *c, const mapconv_pair *pair)
{
    return c->only_class ? text_is(pair->key, "classname") : key_counts(pair);
}

static bool by_key(void *context, int list, size_t item, label *result)
{
    const couple *c = context;
    result->key = hash_text(0, c->entities[list]->pairs[item].key);
    return true;
}

static bool same_key(void *context, size_t first, size_t second)
{
    const couple *c = context;
    return text_equal(c->entities[FIRST]->pairs[first].key, c->entities[SECOND]->pairs[second].key);
}

/* One of the two may be SINGLE. */
static void list_key(differ *d, const couple *c, size_t first, size_t second)
{
    const size_t items[] = {first, second};
    mapconv_change change = {.kind = first == SINGLE    ? MAPCONV_KEY_ADDED
                                     : second == SINGLE ? MAPCONV_KEY_REMOVED
                                                        : MAPCONV_KEY_CHANGED};
    for (int list = FIRST; list <= SECOND; list++) {
        change.places[list] = c->places[list];
        if (items[list] == SINGLE)
            continue;
        const mapconv_pair *pair = &c->entities[list]->pairs[items[list]];
        if (!is_compared(c, pair))
            return;
        change.places[list] = pair_place(c->places[list], pair);
        change.subject = pair->key;
        change.values[list] = pair->value;
    }
    if (change.kind != MAPCONV_KEY_CHANGED ||
        !same_value(change.subject, change.values[FIRST], change.values[SECOND]))
        change_add(&d->list, change);
}

static void list_keys(differ *d, size_t first, size_t second)
{
    couple c = {
        .entities = {entity_at(d->matcher, FIRST, first), entity_at(d->matcher, SECOND, second)}};
    for (int list = FIRST; list <= SECOND; list++)
        c.places[list] = entity_place_at(d->matcher->levels[list].map, c.entities[list]);
    /* Where a $$M has a mere position for a monster, all else that differs follows from that. */
    c.only_class = !d->matcher->viewer.same_rules &&
                   entity_is_position(c.entities[FIRST]) != entity_is_position(c.entities[SECOND]);
    pairing_start(&d->matcher->parts, c.entities[FIRST]->pair_count,
                  c.entities[SECOND]->pair_count);
    pairing_round(&d->matcher->parts, (round_rules){by_key, same_key}, &c);
    for (size_t i = 0; i < c.entities[FIRST]->pair_count; i++)
        list_key(d, &c, i, partner_of(&d->matcher->parts, FIRST, i));
    for (size_t i = 0; i < c.entities[SECOND]->pair_count; i++)
        if (partner_of(&d->matcher->parts, SECOND, i) == SINGLE)
            list_key(d, &c, SINGLE, i);
}

void list_entity_changes(differ *d)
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
