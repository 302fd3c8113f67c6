/* Solids are alike if they have the same textures, and sides of the same areas. Among solids that
 * are alike, one without notes is preferred, since a copy should gain nothing hidden that it may
 * never have had.
 *
 * Entities are alike if they have the same keys, apart from their names and places. A class alone
 * is no sign of a copy, since every entity that is made from an editor's list has one. */
#include "match/copies.h"

#include "games/lamp.h"
#include "games/meaning.h"
#include "match/keys.h"
#include "match/pairing.h"

static uint64_t kind_of_solid(const solid *s)
{
    const double steps = 8; /* to a unit, which is coarser than an editor's rounding */
    uint64_t sides = 0;
    for (size_t i = 0; i < s->side_count; i++)
        sides +=
            hash_number(0, round(sqrt(vec3_length(polygon_area(s->sides[i].outline))) * steps));
    return hash_word(hash_word(s->textures, s->brush->patch != NULL), sides);
}

static bool index_solids(copy_finder *f)
{
    const solid *solids = f->level->solids.items;
    for (size_t i = 0; i < f->level->solids.count; i++) {
        uint64_t kind = kind_of_solid(&solids[i]);
        table_entry *entry = table_add(&f->solids, BYTES_OF(kind));
        if (!entry)
            return false;
        entry->value = entry->value && solids[i].brush->notes ? entry->value : i + 1;
    }
    return true;
}

bool find_copied_solid(copy_finder *f, const solid *copy, size_t *source)
{
    if (!f->solids.count && !index_solids(f))
        return false;
    uint64_t kind = kind_of_solid(copy);
    size_t number = table_get(&f->solids, BYTES_OF(kind));
    *source = number ? number - 1 : UNPAIRED;
    return true;
}

/* The kind is 0 if the entity cannot be taken for a copy. A lamp that has a target shines another
 * way from another place, and where a train stops depends on its size, so both are translated anew.
 */
static uint64_t kind_of_entity(const mapconv_entity *e)
{
    static const char *const varying[] = {"classname", "origin", "angle",      "angles", "mangle",
                                          "name",      "model",  "targetname", NULL};
    uint64_t keys = hash_keys(e, varying);
    if (!keys || entity_is_scenery(e) || (has_lamp_class(e) && entity_has(e, "target")) ||
        text_contains_like(entity_class(e), "train"))
        return 0;
    return hash_word(hash_text(keys, entity_class(e)), e->brush_count > 0);
}

static bool index_entities(copy_finder *f)
{
    const mapconv_map *map = f->level->map;
    for (size_t i = 0; i < map->entity_count; i++) {
        uint64_t kind = kind_of_entity(&map->entities[i]);
        table_entry *entry = table_add(&f->entities, BYTES_OF(kind));
        if (!entry)
            return false;
        if (kind && !entry->value && f->may_be_copied(&map->entities[i]))
            entry->value = i + 1;
    }
    return true;
}

bool find_copied_entity(copy_finder *f, const mapconv_entity *copy, const mapconv_entity **source)
{
    if (!f->entities.count && !index_entities(f))
        return false;
    uint64_t kind = kind_of_entity(copy);
    size_t number = table_get(&f->entities, BYTES_OF(kind));
    *source = number ? &f->level->map->entities[number - 1] : NULL;
    return true;
}

void copy_finder_free(copy_finder *f)
{
    table_free(&f->solids);
    table_free(&f->entities);
}
