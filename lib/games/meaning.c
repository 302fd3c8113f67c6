#include "games/meaning.h"

#include "games/blocks.h"
#include "games/names.h"

static unsigned flag_meaning(const game_rules *game, const mapconv_surface *surface)
{
    uint32_t left[] = {surface_bits(surface, NUMBER_CONTENTS),
                       surface_bits(surface, NUMBER_SURFACE)};
    unsigned meaning = 0;
    for (const flag_rule *rule = game->flags; rule->bits; rule++) {
        uint32_t set = left[rule->number] & rule->bits;
        if (set)
            meaning |= rule->meaning | (set == rule->bits ? 0 : MEANS_MORE);
        left[rule->number] &= ~rule->bits;
    }
    bool more = left[0] || left[1] || surface->numbers[NUMBER_VALUE] != 0 ||
                surface->number_count > USUAL_NUMBERS;
    return meaning | (more ? MEANS_MORE : 0);
}

static unsigned work_out_meaning(const mapconv_surface *surface, rule_set rules)
{
    const game_rules *game = rules_of(surface->game);
    if (game->speech == SPEAKS_BY_BLOCK)
        return mode_meaning(surface);
    if (surface->number_count < USUAL_NUMBERS)
        return name_meaning(game, surface->texture, rules);
    return flag_meaning(game, surface) |
           (game->speech == SPEAKS_BY_NAME ? name_meaning(game, surface->texture, rules) : 0);
}

unsigned learn_surface_meaning(const mapconv_surface *surface, rule_set rules)
{
    unsigned meaning = work_out_meaning(surface, rules);
    if (is_known(surface))
        atomic_store_explicit(&known(surface)->meanings[rules], meaning + 1, memory_order_relaxed);
    return meaning;
}

bool speaks_by_its_name(const mapconv_surface *surface)
{
    unsigned by_flags = MEANS_DETAIL | MEANS_MORE;
    return surface_meaning(surface) & ~by_flags &&
           rules_of(surface->game)->speech == SPEAKS_BY_NAME;
}

/* Ladders, buy zones and the like are classes of each game's own, but mappers texture them alike.
 */
static bool has_trigger_texture(const mapconv_entity *entity)
{
    const mapconv_brush *first = entity->brush_count ? &entity->brushes[0] : NULL;
    for (size_t i = 0; first && i < first->face_count; i++) {
        slice name = text_last_part(first->faces[i].surface->texture);
        if (!text_like(name, text_of("trigger")) && !text_like(name, text_of("aaatrigger")))
            return false;
    }
    return first && first->face_count;
}

static bool is_world_or_group(const mapconv_entity *entity)
{
    return entity_is(entity, "worldspawn") || entity_is(entity, "func_group");
}

unsigned entity_meaning(const mapconv_entity *entity)
{
    slice class = entity_class(entity);
    unsigned meaning = text_starts_like(class, "func_detail") ? MEANS_DETAIL : 0;
    if (text_starts_like(class, "func_") && text_ends_like(class, "_illusionary"))
        meaning |= MEANS_PASSABLE;
    if (meaning || is_world_or_group(entity))
        return meaning;
    if (entity_is(entity, "func_water"))
        return MEANS_WATER;
    bool trigger = text_starts_like(class, "trigger_") || entity_is(entity, "func_areaportal") ||
                   has_trigger_texture(entity);
    return trigger ? MEANS_TRIGGER : 0;
}

bool entity_is_scenery(const mapconv_entity *entity)
{
    return is_world_or_group(entity) || class_says(entity_meaning(entity));
}

/* Drops what the strongest word already implies or overrules. */
static unsigned simplified(unsigned meaning)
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

unsigned brush_meaning_by(const mapconv_brush *brush, unsigned class_meaning, rule_set rules)
{
    unsigned meaning = (class_meaning & ~(unsigned)MEANS_WATER) | block_meaning(brush->block);
    unsigned any = 0;
    unsigned all = brush->face_count ? ~0U : 0;
    for (size_t i = 0; i < brush->face_count; i++) {
        unsigned face = surface_meaning_by(brush->faces[i].surface, rules);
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
        speech says = rules_of(surface->game)->speech;
        unsigned face = surface_meaning_by(surface, rules);
        if (says == SPEAKS_BY_BLOCK)
            face =
                meaning_of_block_face(surface, meaning | (all & MEANS_WARP ? MEANS_PASSABLE : 0));
        else if (says == SPEAKS_BY_FLAGS && i > 0)
            continue; /* qbsp3 takes the contents from the first face */
        meaning |= face & (MEANS_DETAIL | MEANS_HINT);
        meaning |= says == SPEAKS_BY_FLAGS ? face & MEANS_PASSABLE : 0;
        meaning |= meaning & MEANS_SUBSTANCE ? 0 : face & MEANS_SUBSTANCE;
    }
    return simplified(meaning | class_meaning);
}

unsigned face_meaning_by(const mapconv_face *face, unsigned brush, rule_set rules)
{
    const mapconv_surface *surface = face->surface;
    unsigned own = surface_meaning_by(surface, rules);
    if (brush & MEANS_HINT) {
        if (rules_of(surface->game)->speech == SPEAKS_BY_BLOCK)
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

unsigned patch_meaning(const mapconv_entity *entity, const mapconv_patch *patch)
{
    unsigned own = name_meaning(rules_of(entity->game), patch->texture, ALL_RULES);
    return entity_meaning(entity) & MEANS_INVISIBLE ? MEANS_NODRAW : own;
}

unsigned mapconv_face_meaning(const mapconv_entity *entity, const mapconv_brush *brush, size_t face)
{
    if (!entity || !brush)
        return 0;
    if (brush->patch)
        return public_meaning(patch_meaning(entity, brush->patch), 0);
    unsigned meaning = brush_meaning(brush, entity_meaning(entity));
    return face < brush->face_count
               ? public_meaning(face_meaning(&brush->faces[face], meaning), meaning)
               : 0;
}
