/* Solids are alike if they have the same textures, as many sides, and bounds of the same size.
 * Among solids that are alike, one without notes is preferred, since a copy should gain nothing
 * hidden that it may never have had. */
#include "convert/original/copies.h"

static uint64_t kind_of(const solid *s)
{
    const double steps = 8; /* to a unit, which is coarser than an editor's rounding */
    vec3 size = vec3_sub(s->bounds.high, s->bounds.low);
    uint64_t sides = 0;
    for (int axis = AXIS_X; axis <= AXIS_Z; axis++)
        sides += hash_number(0, round(vec3_get(size, axis) * steps));
    return hash_word(hash_word(s->textures, s->side_count), sides);
}

static bool index_solids(copy_finder *f)
{
    const solid *solids = f->level->solids.items;
    for (size_t i = 0; i < f->level->solids.count; i++) {
        uint64_t kind = kind_of(&solids[i]);
        table_entry *entry = table_add(&f->solids, BYTES_OF(kind));
        if (!entry)
            return false;
        entry->value = entry->value && solids[i].brush->notes ? entry->value : i + 1;
    }
    return true;
}

bool find_copied(copy_finder *f, const solid *copy, const solid **source)
{
    if (!f->solids.count && !index_solids(f))
        return false;
    uint64_t kind = kind_of(copy);
    size_t number = table_get(&f->solids, BYTES_OF(kind));
    *source = number ? &f->level->solids.items[number - 1] : NULL;
    return true;
}
