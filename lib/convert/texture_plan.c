/* The lists of a texture plan, each with an index by name. */
#include "convert/texture_plan.h"

#include "formats/syntax.h"
#include "games/names.h"
#include "model/entity.h"

texture_outcome *add_texture_outcome(texture_plan *p, slice name)
{
    texture *t = textures_add(&p->sources, name, NOWHERE);
    if (t && p->outcomes.count < p->sources.list.count) {
        t->is_optional = true; /* until a face that is drawn has the texture */
        if (!array_push(&p->outcomes, (texture_outcome){0}))
            return NULL;
    }
    return t ? &p->outcomes.items[t - p->sources.list.items] : NULL;
}

ported_name *ported_name_of(texture_plan *p, slice home, slice translated)
{
    p->key.length = 0;
    put_text(&p->key, BYTES_OF(home.length));
    put_lower_case(&p->key, home);
    put_lower_case(&p->key, translated);
    table_entry *entry = p->key.failed ? NULL : table_add(&p->name_numbers, output_text(&p->key));
    if (entry && !entry->value && array_push(&p->names, (ported_name){home, translated}))
        entry->value = p->names.count;
    return entry && entry->value ? &p->names.items[entry->value - 1] : NULL;
}

const texture *home_texture_named(texture_plan *p, slice name, const texture_outcome **outcome)
{
    const texture *t = textures_get(&p->sources, name);
    *outcome = t ? &p->outcomes.items[t - p->sources.list.items] : NULL;
    return t;
}

bool keep_texture_size(texture_plan *p, slice name, dimensions size)
{
    texture *t = textures_add(&p->sizes, name, NOWHERE);
    if (t && !t->found)
        *t = (texture){t->name, t->key, .found = true, .width = size.side[0],
                       .height = size.side[1]};
    return t != NULL;
}

unsigned own_meaning(texture_plan *p, slice name)
{
    const texture_outcome *outcome;
    return home_texture_named(p, name, &outcome) && outcome->file_meaning.is_given
               ? outcome->file_meaning.meaning
               : name_meaning(p->sources.game, name, ALL_RULES);
}

/* Quake's compilers prefer "_wad" to "wad", so that key must go. */
bool name_texture_file_in_world(const texture_plan *p, mapconv_map *map, mapconv_entity *world,
                                const mapconv_format *target)
{
    const char *key = textures_of(target)->key;
    return !p->container.bytes || !key || !entity_is(world, "worldspawn") ||
           (entity_remove(map, world, "_wad") && entity_set(map, world, key, p->container));
}

void forget_names(texture_plan *p)
{
    p->names.count = 0;
    table_free(&p->name_numbers);
}

bool texture_plan_close(texture_plan *p)
{
    bool ok = !p->sources.scratch.failed;
    textures_free(&p->sources);
    textures_free(&p->sizes);
    free(p->outcomes.items);
    free(p->names.items);
    table_free(&p->name_numbers);
    name_set_free(&p->used_names);
    table_free(&p->animations);
    fact_index_free(&p->known);
    free(p->learnt.items);
    table_free(&p->earlier_output.names);
    table_free(&p->other_maps.names);
    ok = texture_writer_close(&p->writer) && ok;
    ok = output_close(&p->facts) && ok;
    return output_close(&p->key) && ok;
}
