/* Fitting a map to a format of entities and brushes, such as a .map dialect. */
#include "convert/fit/axes.h"
#include "convert/fit/split_offs.h"
#include "convert/fit/steps.h"
#include "convert/translate/back.h"
#include "convert/translate/brush.h"
#include "convert/translate/entity.h"
#include "games/blocks.h"
#include "games/light.h"
#include "games/meaning.h"
#include "games/records.h"

typedef struct brush_fitter {
    const conversion *conversion;
    losses *losses;
    notebook *notes;
    scratch scratch;
    entity_list entities; /* the result */
    split_offs split_offs;
    unsigned old_class_meaning, class_meaning; /* what the entity at hand said, and says */
} brush_fitter;

/* Flags and a material that the brush does not show go into keys, or else into a note. */
static void fit_block(brush_fitter *b, const mapconv_brush *brush, unsigned class_meaning,
                      split_off_kind *kind)
{
    const mapconv_entity *entity = b->losses->entity;
    unsigned shown = meaning_of_faces(brush, class_meaning, BASE_RULES);
    if (block_is_shown(brush->block, entity, shown))
        return;
    if (format_holds(b->conversion->source, HOLDS_POLYGONS))
        count_brush(b->losses, LOSS_BLOCK_KEYS);
    if (entity_is_scenery(entity)) {
        kind->block = brush->block;
        kind->flags_show = block_shown(NULL, shown).flags == brush->block->flags;
    } else {
        carry_block(b->notes, brush);
    }
}

/* Gives the brush the target's surfaces and axes, and says which entity it needs, if not its own.
 */
static bool translate_brush(brush_fitter *b, mapconv_brush *brush, split_off_kind *kind)
{
    const conversion *c = b->conversion;
    unsigned meaning = brush_meaning(brush, b->old_class_meaning);
    kind->class = class_for(rules_of(c->target->game), meaning, b->class_meaning);
    if (kind->class && !entity_is_scenery(b->losses->entity))
        kind->class = NULL;
    intent wanted = {meaning, kind->class ? meaning_of_class(kind->class) : b->class_meaning};
    wanted.unsaid = b->old_class_meaning & ~wanted.class_meaning & ~brush_meaning(brush, 0);
    if (!keep_old_surfaces(&b->scratch, brush))
        return false;
    /* Only in a map that came from blocks is the block worked out again on the way back. */
    mapconv_brush returning = *brush;
    returning.block = format_holds(c->home, HOLDS_POLYGONS) ? brush->block : NULL;
    const mapconv_face *old = b->scratch.old_faces.items;
    bool returns;
    if (!translate_faces(b->losses, brush, wanted) ||
        !fit_axes(brush, b->losses, b->notes, &b->scratch) ||
        !faces_would_return(c, &returning, old, meaning, b->old_class_meaning, &returns) ||
        (!returns && !carry_surfaces(b->notes, brush, old, class_says(wanted.class_meaning))))
        return false;
    if (brush->block)
        fit_block(b, brush, wanted.class_meaning, kind);
    return true;
}

/* Sets `stays` if the brush remains in its entity. */
static bool fit_brush(brush_fitter *b, mapconv_brush *brush, size_t position, bool *stays)
{
    const mapconv_format *target = b->conversion->target;
    notebook *n = b->notes;
    b->losses->brush = brush;
    *stays = !brush->patch || target->patches;
    if (!*stays) {
        count_hidden(b->losses, LOSS_PATCH);
        return carry_hidden(n, &n->entity, position, brush);
    }
    split_off_kind kind = {0};
    bool plain = !brush->block && b->class_meaning == b->old_class_meaning &&
                 !brush_is_foreign(brush, target);
    if (!(plain ? fit_axes(brush, b->losses, n, &b->scratch) : translate_brush(b, brush, &kind)))
        return false;
    if (brush->mesh && brush->mesh->given)
        carry_mesh(n, brush);
    *stays = !kind.class && !kind.block;
    if (!*stays)
        carry_position(n, brush, position);
    if (!format_holds(target, HOLDS_COMMENTS))
        carry_brush_comments(&n->brush, brush);
    return hand_over_notes(n, &n->brush, &brush->notes) &&
           (*stays || split_offs_add(&b->split_offs, kind, brush));
}

/* A game whose sun is an entity ignores worldspawn's, so the way back must not make one of it. */
static bool would_gain_sun(const mapconv_entity *entity, const mapconv_entity *old)
{
    return rules_of(old->game)->sun_class && entity->game != old->game &&
           entity_has(entity, KEY_SUN_BRIGHTNESS);
}

/* The entity's own notes go before those of its hidden brushes. */
static bool carry_keys(brush_fitter *b, mapconv_entity *entity, mapconv_entity *old)
{
    const conversion *c = b->conversion;
    notebook *n = b->notes;
    mapconv_entity back = *entity;
    if (old && !translate_entity(c->map, &back, old->game))
        return false;
    b->losses->translated |= !old || !same_pairs(entity, old);
    bool noted =
        old && (!same_pairs(&back, old) || !text_equal(entity_class(entity), entity_class(old)) ||
                would_gain_sun(entity, old));
    n->text.length = 0;
    if (!old)
        carry_made(&n->text, entity);
    else if (noted)
        carry_entity(&n->text, NO_POSITION, entity, old);
    if (!format_holds(c->target, HOLDS_COMMENTS))
        carry_entity_comments(&n->text, noted ? old : entity, false);
    put_text(&n->text, output_text(&n->entity));
    n->entity.length = 0;
    return hand_over_notes(n, &n->text, &entity->notes);
}

static bool fit_brushes(brush_fitter *b, mapconv_entity *entity)
{
    size_t kept = 0;
    for (size_t i = 0; i < entity->brush_count; i++) {
        bool stays;
        if (!fit_brush(b, &entity->brushes[i], i, &stays) || !call_step(b->conversion->report))
            return false;
        if (stays && kept++ < i)
            entity->brushes[kept - 1] = entity->brushes[i];
    }
    entity->brush_count = kept;
    return true;
}

/* `old` is NULL for an entity that the translation has made. */
static bool fit_entity(brush_fitter *b, mapconv_entity *entity, mapconv_entity *old)
{
    const conversion *c = b->conversion;
    split_offs *s = &b->split_offs;
    b->losses->entity = entity;
    if (entity->game != c->target->game && format_holds(c->source, HOLDS_RECORDS) &&
        has_record_class(entity))
        count_loss(b->losses, LOSS_RECORD, entity_place(c->map, entity), 0, NULL);
    b->old_class_meaning = entity_meaning(entity);
    if (!translate_entity(c->map, entity, c->target->game))
        return false;
    b->class_meaning = entity_meaning(entity);
    return fit_brushes(b, entity) &&
           (!split_offs_can_replace(s, entity) || split_offs_replace(s, c->map, entity)) &&
           carry_keys(b, entity, old) && array_push(&b->entities, *entity) &&
           split_offs_finish(s, b->notes, entity, &b->entities);
}

bool fit_to_brushes(const conversion *c, losses *l, notebook *n)
{
    mapconv_map *map = c->map;
    brush_fitter b = {c, l, n};
    size_t old_count = map->entity_count;
    const mapconv_entity *world = map_world(map);
    size_t world_index = world ? (size_t)(world - map->entities) : SIZE_MAX;
    mapconv_entity old_world = world ? *world : (mapconv_entity){0};
    call_count(c->report, map_brush_count(map));
    bool ok = translate_sun(map, c->target->game);
    for (size_t i = 0; ok && i < map->entity_count; i++) {
        mapconv_entity old = i == world_index ? old_world : map->entities[i];
        ok = fit_entity(&b, &map->entities[i], i < old_count ? &old : NULL);
    }
    ok = ok && map_keep(map, &b.entities, map->entities, map->entity_count);
    if (!format_holds(c->target, HOLDS_COMMENTS))
        carry_map_comments(n, false);
    split_offs_free(&b.split_offs);
    scratch_free(&b.scratch);
    free(b.entities.items);
    return ok;
}
