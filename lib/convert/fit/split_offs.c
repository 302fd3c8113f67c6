#include "convert/fit/split_offs.h"

#include "convert/notes/carry.h"
#include "games/meaning.h"

struct split_off {
    split_off_kind kind;
    brush_list brushes;
};

const char *class_for(const fitter *f, unsigned meaning, unsigned class_meaning)
{
    const game_rules *game = rules_of(f->target->game);
    /* Liquids, hints and origin brushes are no walls, so nothing is gained by making them detail.
     */
    unsigned needed = meaning & (MEANS_LIQUID | MEANS_HINT | MEANS_ORIGIN)
                          ? 0
                          : meaning & (MEANS_DETAIL | MEANS_PASSABLE);
    if (!(needed & ~class_meaning) || !entity_is_scenery(f->entity))
        return NULL;
    if (!(needed & MEANS_PASSABLE))
        return game->detail_class;
    return needed & MEANS_DETAIL ? game->passable_detail_class : game->passable_class;
}

unsigned meaning_of_class(const char *class)
{
    mapconv_pair pair = {.key = text_of("classname"), .value = text_of(class)};
    return entity_meaning(&(mapconv_entity){.pairs = &pair, .pair_count = 1});
}

bool split_offs_add(fitter *f, split_offs *p, split_off_kind kind, const mapconv_brush *brush)
{
    f->text.length = 0;
    put(&f->text, kind.class ? kind.class : "");
    if (kind.block) {
        put_hex(&f->text, kind.flags_show, 1);
        put_hex(&f->text, kind.block->flags, 8);
        put_text(&f->text, kind.block->material);
    }
    table_entry *entry = table_add(&p->numbers, output_text(&f->text));
    if (!entry || (!entry->value && !array_push(&p->list, (struct split_off){.kind = kind})))
        return false;
    entry->value = entry->value ? entry->value : p->list.count;
    return array_push(&p->list.items[entry->value - 1].brushes, *brush);
}

/* To the fitter's text; a key with no text is removed. */
static bool set_key(fitter *f, mapconv_entity *entity, const char *key)
{
    return f->text.length ? entity_set(f->map, entity, key, output_text(&f->text))
                          : entity_remove(f->map, entity, key);
}

static bool set_block_keys(fitter *f, mapconv_entity *entity, split_off_kind kind)
{
    f->text.length = 0;
    if (!kind.flags_show)
        put_binary(&f->text, kind.block->flags);
    if (!set_key(f, entity, KEY_BLOCK_FLAGS))
        return false;
    f->text.length = 0;
    put_word_as_value(&f->text, kind.block->material);
    return set_key(f, entity, KEY_BLOCK_MATERIAL);
}

static bool fill(fitter *f, mapconv_entity *entity, const struct split_off *split_off)
{
    return (!split_off->kind.class ||
            entity_set(f->map, entity, "classname", text_of(split_off->kind.class))) &&
           (!split_off->kind.block || set_block_keys(f, entity, split_off->kind)) &&
           map_keep(f->map, &split_off->brushes, entity->brushes, entity->brush_count);
}

bool split_offs_can_replace(const split_offs *p, const mapconv_entity *owner, size_t brushes_left)
{
    return p->list.count == 1 && !brushes_left && !entity_is(owner, "worldspawn") &&
           !entity_has(owner, "_tb_type");
}

bool split_offs_replace(fitter *f, split_offs *p, mapconv_entity *owner)
{
    bool ok = fill(f, owner, &p->list.items[0]);
    split_offs_free(p);
    return ok;
}

/* A part stays in its owner's layer or group, and is lit as its owner is. */
static bool inherit_keys(mapconv_map *map, mapconv_entity *split_off, const mapconv_entity *owner)
{
    slice type = mapconv_value(owner, "_tb_type");
    bool is_container = text_is(type, "_tb_layer") || text_is(type, "_tb_group");
    pair_list pairs = {0};
    bool ok = array_push(&pairs, split_off->pairs[0]);
    for (size_t i = 0; ok && i < owner->pair_count; i++) {
        mapconv_pair pair = {.key = owner->pairs[i].key, .value = owner->pairs[i].value};
        bool membership = text_is(pair.key, "_tb_layer") || text_is(pair.key, "_tb_group");
        if (is_container && text_is(pair.key, "_tb_id"))
            pair.key = type;
        else if (!text_starts(pair.key, "_") ||
                 (text_starts(pair.key, "_tb_") && (is_container || !membership)))
            continue;
        ok = array_push(&pairs, pair);
    }
    ok = ok && map_keep(map, &pairs, split_off->pairs, split_off->pair_count);
    free(pairs.items);
    return ok;
}

static bool make_split_off(fitter *f, const struct split_off *split_off,
                           const mapconv_entity *owner, mapconv_entity *entity)
{
    bool of_world = entity_is(owner, "worldspawn");
    if (!entity_create(f->map, entity, "func_group", f->target->game) ||
        (!of_world && (!entity_set(f->map, entity, "classname", entity_class(owner)) ||
                       !inherit_keys(f->map, entity, owner))) ||
        !fill(f, entity, split_off))
        return false;
    carry_split_off(&f->entity_notes, entity, owner);
    return hand_over_notes(f, &f->entity_notes, &entity->notes);
}

bool split_offs_finish(fitter *f, split_offs *p, const mapconv_entity *owner, entity_list *entities)
{
    bool ok = true;
    for (size_t i = 0; ok && i < p->list.count; i++) {
        mapconv_entity entity;
        ok = make_split_off(f, &p->list.items[i], owner, &entity) && array_push(entities, entity);
    }
    split_offs_free(p);
    return ok;
}

void split_offs_free(split_offs *p)
{
    for (size_t i = 0; i < p->list.count; i++)
        free(p->list.items[i].brushes.items);
    free(p->list.items);
    table_free(&p->numbers);
    *p = (split_offs){0};
}
