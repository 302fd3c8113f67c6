/* The frozen rules for meanings. A brush takes its meaning from its entity's class, its block's
 * flags and its faces together, and then keeps only the strongest bit. */
#include "games/base/base_meaning.h"

#include "games/blocks.h"
#include "games/names.h"

/* Each game has its own classes for ladders, buy zones and the like, but mappers give them all the
 * trigger texture. */
static bool has_trigger_texture(const mapconv_entity *entity)
{
    const mapconv_brush *first = entity->brush_count ? &entity->brushes[0] : NULL;
    for (size_t i = 0; first && i < first->face_count; i++) {
        slice name = text_last_part(first->faces[i].surface->texture);
        const game_rules *game = rules_of(first->faces[i].surface->game);
        if (!is_trigger_name(name) &&
            !(game->quirks.names.mark_triggers &&
              text_like(name, text_last_part(text_of(game->trigger_texture)))))
            return false;
    }
    return first && first->face_count;
}

unsigned base_entity_meaning(const mapconv_entity *entity)
{
    slice class = entity_class(entity);
    unsigned meaning = text_starts_like(class, "func_detail") ? MEANS_DETAIL : 0;
    if (text_starts_like(class, "func_") && text_ends_like(class, "_illusionary"))
        meaning |= MEANS_PASSABLE;
    if (meaning || entity_is(entity, "worldspawn") || entity_is(entity, "func_group"))
        return meaning;
    if (entity_is(entity, "func_water"))
        return MEANS_WATER;
    bool trigger = text_starts_like(class, "trigger_") || entity_is(entity, "func_areaportal") ||
                   has_trigger_texture(entity);
    return trigger ? MEANS_TRIGGER : 0;
}

unsigned simplified(unsigned meaning)
{
    static const unsigned strongest_first[] = {MEANS_ORIGIN, MEANS_HINT,  MEANS_CLIP,
                                               MEANS_LAVA,   MEANS_SLIME, MEANS_WATER};
    unsigned detail = meaning & MEANS_DETAIL;
    for (size_t i = 0; i < sizeof strongest_first / sizeof *strongest_first; i++)
        if (meaning & strongest_first[i])
            return strongest_first[i] | detail;
    if ((meaning & MEANS_TRIGGER) == MEANS_INVISIBLE)
        return MEANS_CLIP | detail;
    return (meaning & MEANS_TRIGGER) | detail;
}

unsigned base_brush_meaning(const mapconv_brush *brush, unsigned class_meaning)
{
    unsigned meaning = (class_meaning & ~(unsigned)MEANS_WATER) | block_meaning(brush->block);
    unsigned any = 0;
    unsigned all = brush->face_count ? ~0U : 0;
    for (size_t i = 0; i < brush->face_count; i++) {
        unsigned face = surface_meaning_by(brush->faces[i].surface, BASE_RULES);
        any |= face;
        all &= face;
    }
    if (!((any & ~(unsigned)MEANS_MORE) | meaning | class_meaning))
        return 0;
    if (class_meaning == MEANS_TRIGGER)
        return any & MEANS_ORIGIN ? MEANS_ORIGIN : MEANS_TRIGGER;
    meaning |= (all & MEANS_TRIGGER) | (any & MEANS_HINT) | (all & MEANS_SKIP ? MEANS_HINT : 0);
    for (size_t i = 0; i < brush->face_count; i++) {
        const mapconv_surface *surface = brush->faces[i].surface;
        contents_source says = rules_of(surface->game)->contents_source;
        unsigned face = surface_meaning_by(surface, BASE_RULES);
        if (says == CONTENTS_FROM_BLOCK)
            face =
                meaning_of_block_face(surface, meaning | (all & MEANS_WARP ? MEANS_PASSABLE : 0));
        else if (says == CONTENTS_FROM_FLAGS && i > 0)
            continue; /* qbsp3 takes the contents from the first face */
        meaning |= face & (MEANS_DETAIL | MEANS_HINT);
        meaning |= says == CONTENTS_FROM_FLAGS ? face & MEANS_PASSABLE : 0;
        meaning |= meaning & MEANS_SUBSTANCE ? 0 : face & MEANS_SUBSTANCE;
    }
    return simplified(meaning | class_meaning);
}

unsigned face_meaning_in_brush(const mapconv_surface *surface, unsigned own, unsigned brush)
{
    if (brush & MEANS_HINT) {
        if (rules_of(surface->game)->contents_source == CONTENTS_FROM_BLOCK)
            own = meaning_of_block_face(surface, MEANS_TRIGGER);
        return own & MEANS_HINT ? MEANS_HINT : MEANS_SKIP;
    }
    if (brush & MEANS_LIQUID)
        return (brush & MEANS_LIQUID) | (own & (MEANS_NODRAW | MEANS_SKIP) ? MEANS_NODRAW : 0);
    if (brush & MEANS_SUBSTANCE)
        return brush & MEANS_SUBSTANCE;
    if (own & MEANS_SKY && !(brush & MEANS_INVISIBLE))
        return MEANS_SKY;
    if (own & (MEANS_NODRAW | MEANS_SKIP | MEANS_CLIP) || brush & MEANS_INVISIBLE)
        return MEANS_NODRAW;
    return own & MEANS_WARP;
}
