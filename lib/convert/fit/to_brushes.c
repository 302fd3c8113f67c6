/* Fitting a map to a format of entities and brushes: a .map dialect. */
#include "convert/fit/axes.h"
#include "convert/fit/split_offs.h"
#include "convert/notes/carry.h"
#include "convert/translate/translate.h"
#include "games/meaning.h"

typedef struct brush_fitter {
    fitter *fitter;
    entity_list entities; /* the result */
    split_offs split_offs;
    unsigned old_class_meaning,
        class_meaning; /* what the class of the entity at hand said, and says */
} brush_fitter;

/* Gives the brush the target's surfaces and axes, and says which part it needs, if any. */
static bool translate_brush(brush_fitter *b, mapconv_brush *brush, split_off_kind *kind)
{
    fitter *f = b->fitter;
    intent was = {brush_meaning(brush, b->old_class_meaning), b->old_class_meaning};
    kind->class = class_for(f, was.meaning, b->class_meaning);
    intent wanted = {was.meaning, kind->class ? meaning_of_class(kind->class) : b->class_meaning};
    wanted.unsaid = b->old_class_meaning & ~wanted.class_meaning & ~brush_meaning(brush, 0);
    if (!array_resize(&f->old_faces, brush->face_count))
        return false;
    for (size_t i = 0; i < brush->face_count; i++)
        f->old_faces.items[i].surface = brush->faces[i].surface;
    /* Only in a map that came from a $$M is the block worked out again on the way back. */
    mapconv_brush returning = *brush;
    returning.block = f->home->kind == MAPCONV_BLOCKS ? brush->block : NULL;
    bool returns;
    if (!translate_faces(f, brush, wanted) || !fit_axes(f, brush) ||
        !faces_would_return(f, &returning, f->old_faces.items, was, &returns) ||
        (!returns &&
         !carry_surfaces(f, brush, f->old_faces.items, class_says(wanted.class_meaning))))
        return false;
    if (!brush->block || block_is_shown(brush->block, f->entity, brush, wanted.class_meaning))
        return true;
    if (f->source->kind == MAPCONV_BLOCKS)
        count_loss(&f->losses, LOSS_BLOCK_KEYS, place_at_hand(f, NULL), 0, NULL);
    if (entity_is_scenery(f->entity)) {
        kind->block = brush->block;
        kind->flags_show =
            block_shown(NULL, brush, wanted.class_meaning).flags == brush->block->flags;
    } else {
        carry_block(f, brush);
    }
    return true;
}

/* Sets `stays` if the brush remains in its entity. */
static bool fit_brush(brush_fitter *b, mapconv_brush *brush, size_t position, bool *stays)
{
    fitter *f = b->fitter;
    f->brush = brush;
    *stays = !brush->patch || f->target->patches;
    if (!*stays) {
        count_hidden(f, LOSS_PATCH);
        return carry_hidden(f, &f->entity_notes, position, brush);
    }
    split_off_kind kind = {0};
    bool plain =
        !brush->block && b->class_meaning == b->old_class_meaning && !brush_is_foreign(f, brush);
    if (!(plain ? fit_axes(f, brush) : translate_brush(b, brush, &kind)))
        return false;
    if (brush->mesh && brush->mesh->given)
        carry_mesh(f, brush);
    *stays = !kind.class && !kind.block;
    if (!*stays)
        carry_position(f, brush, position);
    return hand_over_notes(f, &f->brush_notes, &brush->notes) &&
           (*stays || split_offs_add(f, &b->split_offs, kind, brush));
}

/* Half-Life ignores worldspawn's sun, so the way back must not make an entity of it. */
static bool would_gain_sun(const mapconv_entity *entity, const mapconv_entity *old)
{
    return old->game == MAPCONV_HALFLIFE && entity->game != old->game &&
           entity_has(entity, KEY_SUN_BRIGHTNESS);
}

/* The entity's own note goes before those of its hidden brushes. */
static bool carry_keys(fitter *f, mapconv_entity *entity, const mapconv_entity *old)
{
    mapconv_entity back = *entity;
    if (old && !translate_entity(f->map, &back, old->game))
        return false;
    f->translated |= !old || !same_pairs(entity, old);
    f->text.length = 0;
    if (!old)
        carry_made(&f->text, entity);
    else if (!same_pairs(&back, old) || !text_equal(entity_class(entity), entity_class(old)) ||
             would_gain_sun(entity, old))
        carry_entity(&f->text, NO_POSITION, entity, old);
    put_text(&f->text, output_text(&f->entity_notes));
    f->entity_notes.length = 0;
    return hand_over_notes(f, &f->text, &entity->notes);
}

/* `old` is NULL for an entity that the translation has made. */
static bool fit_entity(brush_fitter *b, mapconv_entity *entity, const mapconv_entity *old)
{
    fitter *f = b->fitter;
    f->entity = entity;
    if (entity->game != f->target->game && text_starts(entity_class(entity), CLASS_PREFIX) &&
        f->source->kind == MAPCONV_BLOCKS)
        count_loss(&f->losses, LOSS_RECORD, entity_place(f->map, entity), 0, NULL);
    b->old_class_meaning = entity_meaning(entity);
    if (!translate_entity(f->map, entity, f->target->game))
        return false;
    b->class_meaning = entity_meaning(entity);
    size_t kept = 0;
    for (size_t i = 0; i < entity->brush_count; i++) {
        bool stays;
        if (!fit_brush(b, &entity->brushes[i], i, &stays))
            return false;
        if (stays && kept++ < i)
            entity->brushes[kept - 1] = entity->brushes[i];
    }
    entity->brush_count = kept;
    return (!split_offs_can_replace(&b->split_offs, entity, kept) ||
            split_offs_replace(f, &b->split_offs, entity)) &&
           carry_keys(f, entity, old) && array_push(&b->entities, *entity) &&
           split_offs_finish(f, &b->split_offs, entity, &b->entities);
}

bool fit_to_brushes(fitter *f)
{
    mapconv_map *map = f->map;
    brush_fitter b = {.fitter = f};
    size_t old_count = map->entity_count;
    const mapconv_entity *world = map_world(map);
    size_t world_index = world ? (size_t)(world - map->entities) : SIZE_MAX;
    mapconv_entity old_world = world ? *world : (mapconv_entity){0};
    bool ok = translate_sun(map, f->target->game);
    for (size_t i = 0; ok && i < map->entity_count; i++) {
        mapconv_entity old = i == world_index ? old_world : map->entities[i];
        ok = fit_entity(&b, &map->entities[i], i < old_count ? &old : NULL);
    }
    ok = ok && map_keep(map, &b.entities, map->entities, map->entity_count);
    split_offs_free(&b.split_offs);
    free(b.entities.items);
    return ok;
}
